from pathlib import Path

import pytest

import ssr_panel as ssr

ONE = "concepts:\n  - name: A\n    text: A thing.\n"


def read(text, encoding="utf-8"):
    Path("study.yaml").write_bytes(text.encode(encoding))
    return ssr.Study.read("study.yaml")


@pytest.mark.parametrize("name", ["No", "2024", "4.50", "007", "null", "on", "1e3", "2024-01-02"])
def test_names_stay_as_typed(name):
    assert read(f"concepts:\n  - name: {name}\n    text: x\n").concepts[0].name == name


@pytest.mark.parametrize(
    "text",
    [
        "{price} for 3 oz.",
        "{price}",
        "Now {bigger} and {{better}} at {0} {price}",
        "New: twice the mint, for {price}",
        "[NEW] Only {price}",
        "The #1 brand at {price}",
        "*Really* minty at {price}",
        "% off: {price}",
    ],
)
def test_text_stays_as_typed(text):
    study = read(f"concepts:\n  - name: A\n    text: {text}  # a comment\n    prices: [4.50]\n")
    assert study.concepts[0].text == text


@pytest.mark.parametrize(
    ("typed", "prices"),
    [
        ("[4.50, 5.00]", ("4.50", "5.00")),
        ("[$4.99,$6.99]", ("$4.99", "$6.99")),
        ("[4.99,15.99]", ("4.99", "15.99")),
        ("[$1,299, $1,499.00]", ("$1,299", "$1,499.00")),
        ("[3,49 €, 4,99 €]", ("3,49 €", "4,99 €")),
        ("4.50", ("4.50",)),
        ("$4.99, $1,299", ("$4.99", "$1,299")),
    ],
)
def test_prices_stay_as_typed(typed, prices):
    assert read(f"{ONE}    prices: {typed}\n").concepts[0].prices == prices


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding):
    text = "title: Café – it’s €4\npanel:\n"
    text += "concepts:\n\xa0\xa0- name: A\n    text: |\n      a\n      b\n"
    study = read(text.replace("\n", "\r\n"), encoding)
    assert (study.title, study.concepts[0].text) == ("Café – it’s €4", "a\nb")


def test_anchors_keep_a_number_sign_and_aliases_still_work():
    questions = "questions:\n- name: q\n  text: *words\n  anchors:\n  - - Last\n    - My #1 pick\n"
    (question,) = read(ONE.replace("A thing", "&words A thing") + questions).questions
    assert (question.text, question.anchors) == ("A thing.", (("Last", "My #1 pick"),))


BAD_STUDIES = [
    ("", "has no `concepts`"),
    ("title: x\n", "'concepts' is missing"),
    ("concepts: []\n", "line 1, concepts: this is empty"),
    ("concepts:\n  - name: [A\n  text: x\n", "not valid YAML"),
    ('concepts:\n  - name: A\n    text: "open\n', "from line 3"),
    ("concepts:\n\t- name: A\n", "spaces instead of tabs"),
    (ONE + "sampels: 3\n", "line 4, sampels: unknown key 'sampels'. Did you mean 'samples'?"),
    (ONE + "    imgae: a.png\n", "line 4, concepts[1].imgae: unknown key 'imgae'. Did you mean"),
    (ONE + "base_url: http://127.0.0.1:9\n", "unknown key 'base_url'"),
    (ONE + "    text: Another.\n", "line 4, concepts[1].text: 'text' is given twice"),
    (ONE + "  - name: a\n    text: y\n", "name 'A' is used twice"),
    (ONE + "  - name: B\n", "line 4, concepts[2]: 'B' has nothing to show"),
    (ONE + "  - name: B\n    text: For {price}\n", "has no `prices`"),
    (ONE + "  - name: B\n    text: So #blessed\n", "'#blessed' could be text or a comment"),
    (ONE + "    prices: [$1,299]\n", "could be one number or two"),
    (ONE + "    image: nowhere.png\n", "line 4, concepts[1].image: nowhere.png does not exist"),
    (ONE + "    image: study.yaml\n", "not a whole PNG"),
    (ONE + "    prices: [99,149, 199]\n", "could be one number or two"),
    (ONE + "  - {name: B, text: Minty, and cheap}\n", "a comma cuts off 'and cheap'"),
    (ONE + "panel: {filter: {region: West, South}}\n", "a comma cuts off 'South'"),
    (ONE + "  - name: B\n    text: The # 1 brand\n", "'# 1' could be text"),
    (ONE + "  - name: B\n    text: It is\n      #1 here\n", "'#1' could be text"),
    (ONE + "  - name: B\n    text: &Sons paste\n", "'&Sons' could be text"),
    (ONE + "  - name: B\n    text: slides/b.png\n", "would be shown as text"),
    (ONE + "  - name: B\n    text: For {Price}\n", "has no `prices`"),
    (ONE + "    image: ~slide.png\n", "~slide.png does not exist"),
    (ONE + "context: All at {price}\n", "nothing fills {price}"),
    (ONE + "panel: {filter: {age: [25, 44]}}\n", "Write the range 25-44"),
    (ONE + "panel: {filter: {region: []}}\n", "this is empty"),
    (ONE + "panel: {shares: {region: {Sout: 50, West: 50}}}\n", "Did you mean 'US South'?"),
    (ONE + "panel: {shares: {age: {16-34: 50, 30+: 50}}}\n", "overlap"),
    (ONE + "questions: liking\nprompt: {user: '{concept}'}\n", "Add {question}"),
    (ONE + "benchmark: B\n", "no concept is named 'B'"),
    (ONE + "questions: [purchase_intnet]\n", "Did you mean 'purchase_intent'?"),
    (ONE + "questions: [liking, liking]\n", "'liking' is used twice"),
    (ONE + "questions: [{name: q, text: t, anchors: [[a, b], [c]]}]\n", "set 2 has 1 statements"),
    (ONE + "questions: [{name: q, text: 'At {price}?', scale: liking}]\n", "nothing fills {price}"),
    (ONE + "samples: two\n", "line 4, samples: this should be a whole number, not 'two'"),
    (ONE + "temperature: 5\n", "less than or equal to 2"),
    (ONE + "panel: {size: 0}\n", "panel.size"),
    (ONE + "panel: {size: 20001}\nsamples: 100\n", "at most 2,000,000"),
    (ONE + "panel: {filter: {age: 5-9}}\n", "matches nobody with the age '5-9'"),
    (ONE + "panel: {filter: {region: Ohio}}\n", "US Midwest"),
    (ONE + "panel: {filter: {pet: dog}}\n", "use `audience` or `shares`"),
    (ONE + "panel: {shares: {gender: {woman: 60}}}\n", "add up to 60"),
    (ONE + "panel: {file: people.csv}\n", "people.csv does not exist"),
    (ONE + "panel: {demographics: no, filter: {age: 30}}\n", "no use for `filter`"),
    (ONE + "prompt: {system: 'You are {agee}.'}\n", "nothing fills {agee}. Did you mean 'age'?"),
    (ONE + "prompt: {system: Be a shopper.}\n", "persona would never reach the model"),
    (ONE + "prompt: {user: Well}\n", "{concept}"),
    (
        ONE + "model: gpt-6-luna\n",
        "line 4, model: 'gpt-6-luna' is not a model. Write provider:name",
    ),
    (ONE + "model: opneai:x\n", "Did you mean 'openai'?"),
    (ONE + "model: openai:gpt-6-luna\n", "Set the environment variable OPENAI_API_KEY"),
    (ONE + "model: server:x\n", "--base-url or SSR_BASE_URL"),
    (ONE + "model: server:http://127.0.0.1:9/v1\n", "--base-url"),
    (ONE + "title: &a [*a]\n", "fewer aliases"),
    (ONE + "title: !!python/object/apply:print [x]\n", "this should be text"),
]


@pytest.mark.parametrize(("text", "said"), BAD_STUDIES)
def test_bad_input_gets_one_message_and_starts_nothing(cli, text, said):
    Path("study.yaml").write_text(text)
    ran = cli("run", "study.yaml", "--out", "run")
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err
    assert len(ran.err.splitlines()) == 1
    assert not Path("run").exists()


def test_a_missing_study_suggests_the_nearest_file(cli):
    Path("study.yml").touch()
    ran = cli("run", "study.yaml")
    assert ran.status == 2
    assert "Did you mean 'study.yml'?" in ran.err


@pytest.mark.parametrize("arguments", [["run"], ["rnu"], ["run", "a", "--max-cost", "lots"]])
def test_a_mistyped_command_is_bad_input(cli, arguments):
    assert cli(*arguments).status == 2


def test_a_study_in_code_gets_the_same_errors():
    with pytest.raises(ssr.InputError, match="Did you mean 'size'"):
        ssr.Study(concepts=[{"name": "A", "text": "x"}], panel={"sise": 3})


def test_init_writes_a_study_that_runs_and_never_replaces_one(cli):
    assert cli("init").status == 0
    # For two concepts and 20 personas: two answers and a guess each, and each concept's odds.
    assert cli("run", "study.yaml", "--dry-run", "--json").json["estimate"]["requests"] == 122
    Path("study.yaml").write_text("mine")
    assert cli("init").status == 2
    assert Path("study.yaml").read_text() == "mine"
