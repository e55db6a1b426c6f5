import io
from pathlib import Path

import numpy as np
import PIL.Image
from helpers import query, write_pdf

ALONE = {"panel": {"size": 1}, "samples": 1}


def sent_picture(provider, run, name):
    assert run(concepts=[{"name": "A", "image": name}], **ALONE).status == 0
    return PIL.Image.open(io.BytesIO(provider.calls[-1].images[0]))


def test_a_photo_is_turned_upright_scaled_and_stripped_of_metadata(provider, run):
    photo = PIL.Image.new("RGB", (4000, 2000), "blue")
    photo.paste("red", (0, 0, 2000, 2000))
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    photo.save("a.jpg", exif=exif)
    picture = sent_picture(provider, run, "a.jpg")
    assert picture.size == (784, 1568)
    assert picture.getpixel((400, 10))[0] > 240
    assert not picture.getexif()


def test_transparency_is_white_and_deep_grey_stays_grey(provider, run):
    PIL.Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save("a.webp", lossless=True)
    assert sent_picture(provider, run, "a.webp").getpixel((0, 0)) == (255, 255, 255)
    PIL.Image.fromarray(np.full((8, 8), 32768, np.uint16)).save("a.png")
    assert sent_picture(provider, run, "a.png").getpixel((0, 0)) == (128, 128, 128)


def test_an_image_is_stored_once_and_the_report_needs_no_file(provider, run, cli):
    PIL.Image.new("RGB", (8, 8), "red").save("a.png")
    PIL.Image.new("RGB", (8, 8), "blue").save("shelf.png")
    run(
        concepts=[{"name": name, "text": name, "image": "a.png"} for name in "AB"],
        context="shelf.png",
    )
    assert provider.calls[0].user.startswith("<image>\n\n[Product concept: A\n<image>]")
    assert query("SELECT count(*) FROM images") == [(2,)]
    Path("a.png").unlink()
    cli("report", "run")
    assert Path("run/report.html").read_text().count('src="data:image/jpeg') == 3


def test_a_folder_of_slides_in_their_own_order(provider, run):
    Path("slides").mkdir()
    for number, name in enumerate(["Slide10.PNG", "Slide2.jpg", "Slide1.webp"]):
        PIL.Image.new("RGB", (8, 8), (number * 99, 0, 0)).save(f"slides/{name}")
    for clutter in ("._Slide1.png", "Thumbs.db"):
        Path("slides", clutter).write_text("x")
    rows = run("--json", concepts="slides", **ALONE).json["results"]
    assert [row["concept"] for row in rows] == ["Slide1", "Slide2", "Slide10"]
    PIL.Image.new("RGB", (8, 8)).save("slides/Slide3.gif")
    assert "Slide3.gif is not a whole PNG" in run(concepts="slides").err


def test_a_pdf_has_a_concept_a_page_and_only_an_edited_page_is_asked_again(provider, run):
    write_pdf("deck.pdf", ["First idea", "Second idea"])
    rows = run("--json", concepts="deck.pdf", **ALONE).json["results"]
    assert [row["concept"] for row in rows] == ["Page 1", "Page 2"]
    page = PIL.Image.open(io.BytesIO(provider.calls[0].images[0]))
    assert (page.width, page.convert("L").getextrema()) == (1568, (0, 255))
    write_pdf("deck.pdf", ["First idea", "Better idea"])
    run(concepts="deck.pdf", **ALONE)
    assert len(provider.calls) == 3


def test_a_text_only_model_reads_a_pdfs_text_only_on_request(provider, run):
    write_pdf("deck.pdf", ["First idea"])
    study = {"concepts": "deck.pdf", "model": "openrouter:deepseek/deepseek-chat", **ALONE}
    refused = run(**study, embedder="server:x")
    assert (refused.status, provider.calls) == (2, [])
    assert "openai:gpt-6-luna" in refused.err
    assert "pdf_as: text" in refused.err
    run(**study, embedder="server:x", pdf_as="text")
    assert provider.calls[0].user.startswith("[Product concept: First idea]")
    assert "only the text of each PDF page" in Path("run/report.html").read_text()
    write_pdf("deck.pdf", ["First idea", ""])
    assert "page 2 of deck.pdf has no text" in run(**study, pdf_as="text").err


def test_a_table_of_concepts_with_paths_beside_it(provider, run):
    Path("ideas").mkdir()
    PIL.Image.new("RGB", (8, 8)).save("ideas/a.png")
    Path("ideas/list.csv").write_text('Name;Text;Image\n007;"Two\nlines; really";\nNo;;a.png\n')
    rows = run("--json", "--concurrency", 1, concepts="ideas/list.csv", **ALONE).json["results"]
    assert [row["concept"] for row in rows] == ["007", "No"]
    assert "Two\nlines; really]" in provider.calls[0].user
    assert len(provider.calls[1].images) == 1


def test_a_table_of_concepts_can_have_prices(provider, run):
    Path("list.csv").write_text('name,text,price\nA,Mint,"$4.50, $6"\nB,Mint,\n')
    rows = run("--json", concepts="list.csv", **ALONE).json["results"]
    assert [row["price"] for row in rows] == ["$4.50", "$6", None]


def test_a_concept_named_total_is_not_taken_for_a_footer(provider, run):
    Path("list.csv").write_text("name,text\nTotal,An all-round toothpaste.\n")
    assert run("--json", concepts="list.csv", **ALONE).json["results"][0]["concept"] == "Total"
    Path("list.csv").write_text("name,text\nA,Mint.\nTotal,1\n")
    assert "line 3: this row is a total" in run(concepts="list.csv").err


def test_damaged_files_are_named(run):
    Path("deck.pdf").write_text("not a PDF")
    assert "deck.pdf is damaged" in run(concepts="deck.pdf").err
    PIL.Image.effect_noise((200, 200), 50).save("a.png")
    Path("a.png").write_bytes(Path("a.png").read_bytes()[:2000])
    assert "a.png is not a whole" in run(concepts="a.png").err
