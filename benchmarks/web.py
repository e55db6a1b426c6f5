"""How fast the web app answers while the embedded model is generating, against when it is idle."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from machine import describe_machine

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers import Served

STUDY = {
    "title": "Gels",
    "concepts": [{"name": f"Gel {n}", "text": f"A tooth gel for ${n + 3}."} for n in range(4)],
    "panel": {"size": 50},
}


def milliseconds(app: Served) -> dict[str, np.ndarray]:
    found = {}
    for path in ("/", "/static/design.js", "/api/studies", "/api/studies/gels", "/api/preview"):
        times = []
        for _ in range(30):
            began = time.perf_counter()
            body = {"study": STUDY} if "preview" in path else None
            app.client.request("POST" if body else "GET", path, json=body).raise_for_status()
            times.append(1000 * (time.perf_counter() - began))
            time.sleep(0.1)
        found[path] = np.percentile(times, [50, 95, 100]).round()
    return found


def main() -> None:
    print(describe_machine())
    with tempfile.TemporaryDirectory() as folder, Served(folder) as app:

        def status() -> dict:
            time.sleep(1)
            return app.client.get("/api/studies/gels").json()

        app.client.post("/api/studies", json={"study": STUDY}).raise_for_status()
        while not status()["done"]:
            pass
        busy = milliseconds(app)
        print(f"Still {status()['state']}")
        app.client.post("/api/studies/gels/stop")
        while status()["state"] != "stopped":
            pass
        print("Median, 95th percentile and most, in ms: generating | idle")
        for path, idle in milliseconds(app).items():
            print(path, busy[path], "|", idle)


if __name__ == "__main__":
    main()
