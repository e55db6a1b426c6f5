import csv
from collections import Counter
from pathlib import Path

import pytest
import xlsxwriter

import ssr_panel as ssr
from ssr_panel.study.panel import draw_panel
from ssr_panel.study.population import US_ADULTS

CELLS = list(csv.DictReader(US_ADULTS.read_text().splitlines()[1:]))
TOTAL = sum(int(cell["population"]) for cell in CELLS)
FIELDS = ("age", "gender", "income", "region")


def personas(**panel):
    return draw_panel(ssr.Study(concepts=[{"name": "A", "text": "x"}], panel=panel)).personas


def draw(**panel):
    return [persona.attributes for persona in personas(**panel)]


def banded(person):
    age = int(person["age"])
    band = "18-29" if age < 30 else "30-44" if age < 45 else "45-59" if age < 60 else "60+"
    return person | {"age": band}


def population(**wanted):
    return sum(int(cell["population"]) for cell in CELLS if wanted.items() <= cell.items())


def share(people, **wanted):
    return sum(wanted.items() <= person.items() for person in people) / len(people)


def test_the_table_is_whole():
    assert (len(CELLS), TOTAL) == (96, 254_257_523)


@pytest.mark.parametrize("seed", range(10))
def test_every_length_is_within_two_personas_of_every_margin(seed):
    people = list(map(banded, draw(size=100, seed=seed)))
    for field in FIELDS:
        for value in {cell[field] for cell in CELLS}:
            target = population(**{field: value}) / TOTAL
            for size in range(1, 101):
                assert abs(share(people[:size], **{field: value}) - target) * size < 2


def test_a_large_panel_has_the_joint_distribution_and_even_ages():
    people = draw(size=4000)
    cells = Counter(tuple(map(banded(person).get, FIELDS)) for person in people)
    gaps = [
        abs(cells[tuple(map(cell.get, FIELDS))] / 4000 - int(cell["population"]) / TOTAL)
        for cell in CELLS
    ]
    assert sum(gaps) / 2 < 0.02
    ages = Counter(int(person["age"]) for person in people)
    assert sorted(ages) == list(range(18, 86))
    younger, older = (sum(ages[age] for age in half) for half in (range(60, 73), range(73, 86)))
    assert younger == pytest.approx(older, rel=0.05)


def test_a_seed_is_one_sequence():
    assert personas(size=50)[:20] == personas(size=20)
    assert draw(size=20, seed=2) != draw(size=20)
    assert len({persona.id for persona in personas(size=3000)}) == 3000


def test_a_filter_takes_a_band_pro_rata():
    people = draw(size=1000, filter={"gender": "women", "Age": "25 to 44"})
    assert {person["gender"] for person in people} == {"Female"}
    assert {int(person["age"]) for person in people} == set(range(25, 45))
    young = population(gender="Female", age="18-29") * 5 / 12
    expected = young / (young + population(gender="Female", age="30-44"))
    assert share(list(map(banded, people)), age="18-29") == pytest.approx(expected, abs=0.003)


def test_filters_as_people_type_them():
    people = draw(filter={"region": ["west", "the South"], "income": "under $50,000", "age": "65+"})
    assert {person["region"] for person in people} == {"US West", "US South"}
    assert {person["income"] for person in people} == {"Under $50k"}
    assert min(int(person["age"]) for person in people) >= 65


def test_own_shares_reweight_known_groups_and_add_new_ones():
    shares = {
        "gender": {"woman": "80%", "man": "20%"},
        "age": {"18-34": 0.5, "55+": 0.5},
        "ethnicity": {"White": 60, "Hispanic": 25, "Black": 15},
        "region": {"Ohio": 50, "Texas": 50},
    }
    people = draw(size=200, shares=shares)
    assert share(people, gender="Female") == pytest.approx(0.8, abs=0.011)
    assert share(people, ethnicity="Hispanic") == pytest.approx(0.25, abs=0.011)
    assert share(people, region="Ohio") == pytest.approx(0.5, abs=0.011)
    assert sum(int(person["age"]) < 35 for person in people) == pytest.approx(100, abs=2)
    assert not any(35 <= int(person["age"]) < 55 for person in people)


@pytest.mark.parametrize("youngest", [18, 17])
def test_a_filter_takes_own_bands_pro_rata_and_other_shares_still_hold(youngest):
    shares = {"age": {f"{youngest}-29": 50, "30-44": 50}, "income": {"$100k+": 20, "under 50k": 80}}
    people = list(map(banded, draw(size=400, shares=shares, filter={"age": "27-44"})))
    young = 3 / (30 - youngest)
    assert share(people, age="18-29") == pytest.approx(young / (young + 1), abs=0.02)
    assert share(people, income="Over $100k") == pytest.approx(0.2, abs=0.005)


def test_shares_that_cannot_be_met_are_refused():
    Path("two.csv").write_text("gender,region,population\nF,North,1\nM,South,1\n")
    shares = {"gender": {"F": 50, "M": 50}, "region": {"North": 90, "South": 10}}
    with pytest.raises(ssr.InputError, match="can't have these shares"):
        draw(population="two.csv", shares=shares)


def test_own_population_table():
    Path("uk.csv").write_text("age,region,population\n20-21,Wales,1\n40,Kent,3\n")
    people = draw(size=40, population="uk.csv")
    assert share(people, age="40", region="Kent") == 0.75
    assert {person["age"] for person in people if person["region"] == "Wales"} == {"20", "21"}


CLEAN = "name,age,gender,region,pet type,weight\nAnn,34,F,Köln,cat,1.5\nBo,61,M,Ohio,,0.5\n"
EXPECTED = [
    ({"age": "34", "gender": "F", "region": "Köln", "pet type": "cat"}, 1.5),
    ({"age": "61", "gender": "M", "region": "Ohio"}, 0.5),
]


def from_file(name):
    found = personas(file=name, attributes=["pet_type"])
    return [(persona.attributes, persona.weight) for persona in found]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",,", ",Don't know,").encode(),
        CLEAN.replace("\nAnn", '\nWho?,How old?,,,,\n{"ImportId":"QID1"},,,,,\nAnn').encode(),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace(".", ",")).encode(),
        ("Customers by age,,,,,\n,,,,,\n" + CLEAN.replace("\nBo", "\n\nBo")).encode(),
        CLEAN.replace("age,gender", " AGE , Gender").replace("34", "34.0").encode(),
        CLEAN.replace(",,", ",N/A,").replace("\n", ",\n").encode(),
    ],
)
def test_a_file_of_personas_as_people_save_it(content):
    Path("people.csv").write_bytes(content)
    assert from_file("people.csv") == EXPECTED


def test_a_workbook_of_personas():
    with xlsxwriter.Workbook("people.xlsx", {"strings_to_numbers": True}) as book:
        book.add_worksheet("Notes").write(0, 0, "Exported on Monday")
        draft = book.add_worksheet("Draft")
        draft.write_row(0, 0, [*CLEAN.splitlines()[0].split(","), "notes"])
        draft.hide()
        sheet = book.add_worksheet()
        for at, line in enumerate(CLEAN.splitlines()):
            sheet.write_row(at + 2, 1, line.split(","))
    assert from_file("people.xlsx") == EXPECTED


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CLEAN.replace("61", "old"), "line 3: 'old' is not an age"),
        (CLEAN.replace("0.5", "-1"), "line 3: '-1' is not a valid weight"),
        (CLEAN.replace("1.5", '"1,500"'), "decimals or thousands"),
        (CLEAN.replace("Ann", "Lee, Ann"), "line 2: the row has 7 cells"),
        (CLEAN.replace("Ann", '"Ann'), "line 2: a double quote is never closed"),
        (CLEAN.replace("pet type", "pet typo"), "Did you mean 'pet typo'"),
        (CLEAN.replace("Ann", '"Ann').replace("Bo", '"Bo'), "line 2: a double quote"),
        (CLEAN.replace("weight", "weight,").replace("Ann", "Lee, Ann"), "the row has 7 cells"),
        (CLEAN + ",,,,,2\n", "line 4: the last row has no age"),
        (CLEAN + "Total,95,,,,2\n", "line 4: this row is a total"),
        (CLEAN.replace(",F,", ",2,"), "line 2: the gender '2' is a code"),
        (CLEAN.splitlines()[0], "no rows"),
        ("a,b\n1,2\n", "no header row"),
        ("", "empty"),
    ],
)
def test_a_bad_file_of_personas(content, said):
    Path("people.csv").write_text(content, encoding="utf-8")
    with pytest.raises(ssr.InputError, match=said):
        from_file("people.csv")


def test_a_file_can_be_filtered_and_sampled():
    Path("people.csv").write_text(
        "age,plan\n" + "".join(f"{20 + n},{'ab'[n % 2]}\n" for n in range(40))
    )
    chosen = draw(file="people.csv", filter={"plan": "A", "age": "30+"}, size=5)
    assert len(chosen) == 5
    assert all(list(each) == ["age"] and int(each["age"]) in range(30, 60, 2) for each in chosen)
    with pytest.raises(ssr.InputError, match="at most 40"):
        draw(file="people.csv", size=41)
