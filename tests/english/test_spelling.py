"""What the rule on spelling says, and what a project can do about it."""

import pytest


def function(text, name="work"):
    return f'def {name}():\n    """{text}"""\n'


def typos(work, *arguments):
    return work.findings("--select=typo", *arguments)


def test_the_message_gives_the_correction_at_the_word(work):
    work.write("ops.py", function("Apply it. Calcualte the sum."))
    (found,) = typos(work)
    assert found["message"] == "work: 'Calcualte' is misspelled; did you mean 'Calculate'?"
    assert (found["line"], found["column"]) == (2, 18)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Polymonials are added.", "'Polynomials'"),
        ("Fill in where data is scarse.", "'scares' or 'scarce'"),
        ("Load a pretained net.", "'pertained' or 'pretrained'"),
    ],
)
def test_the_message_gives_both_likely_readings(work, text, meant):
    work.write("ops.py", function(text))
    (found,) = typos(work)
    assert found["message"].endswith(f"did you mean {meant}?")


@pytest.mark.parametrize(
    ("slip", "meant"),
    [("custome", "'custom'"), ("includin", "'including'"), ("repsented", "'represented'")],
)
def test_one_edit_is_likelier_than_two_unless_its_word_is_rare(work, slip, meant):
    work.write("ops.py", function(f"Build a {slip} model."))
    (found,) = typos(work)
    assert f"did you mean {meant}" in found["message"]
    assert not found["fixable"]


def test_a_compound_of_common_words_is_no_slip(work):
    work.write("ops.py", function("Read the resultset of the query."))
    assert typos(work) == []


def test_a_pronoun_forms_no_compound(work):
    work.write("ops.py", function("Tell wether to copy the data, or whether to share it."))
    assert [found["subject"] for found in typos(work)] == ["wether"]


def test_terms_that_the_english_list_lacks_pass(work):
    work.write("ops.py", function("Take the sizeof a poset, which steepens after companding."))
    assert typos(work) == []


def test_weak_evidence_is_a_hint(work):
    work.write("ops.py", function("Give randk: two."))
    assert [found["severity"] for found in typos(work, "--hints")] == ["hint"]


def test_the_users_words_pass(work):
    work.write("ops.py", function("Call the funciton on unit8 data."))
    work.write("pyproject.toml", '[tool.opdoc]\nwords = ["Funciton", "unit8"]\n')
    assert typos(work) == []


@pytest.mark.parametrize(
    ("code", "excused"),
    [
        ("max_lenght = 1", True),
        ("maxLenght = 1", True),
        ("LENGHTS = 1", True),
        ("wavelenght = 1", False),
        ("# lenght", False),
        ("x = 'lenght'", False),
        ('x = """\nlenght\n"""', False),
    ],
)
def test_only_an_identifier_of_the_folder_excuses_a_word(work, code, excused):
    work.write("ops.py", function("Give the lenght of the path."))
    work.write("other.py", code)
    assert bool(typos(work)) != excused


def test_copies_do_not_make_a_misspelling_a_term(work):
    work.write("ops.py", "".join(function("Give the ouput size.", f"op{n}") for n in range(8)))
    assert len(typos(work)) == 8


def test_a_word_in_free_use_is_a_term(work):
    texts = ["Open a sesion now.", "End each sesion early.", "Name one sesion.", "No sesion ends."]
    work.write("ops.py", "".join(function(text, f"op{n}") for n, text in enumerate(texts)))
    assert typos(work) == []


def test_huge_words_are_passed_over(work):
    work.write("ops.py", function("Read " + "ab" * 100_000 + " and " + "a-" * 50_000 + "b."))
    assert typos(work) == []


def test_only_a_word_with_one_reading_is_fixed(work):
    text = "Load a pretained net, then implment thesame {} that was choosed."
    work.write("ops.py", function(text.format("paramters")))
    before = {found["subject"] for found in typos(work)}
    assert before == {"pretained", "implment", "thesame", "paramters", "choosed"}
    assert {found["subject"] for found in typos(work, "--fix")} == {"pretained", "choosed"}


def test_an_odd_ending_is_not_just_cut_off(work):
    work.write("ops.py", function("Merge the dictionarys into one dictionary."))
    assert [found["subject"] for found in typos(work, "--fix")] == ["dictionarys"]


def test_a_repeated_last_letter_is_cut_off_unless_a_longer_word_fits(work):
    work.write("ops.py", function("Find the intervall that is actuall covered."))
    assert [found["subject"] for found in typos(work, "--fix")] == ["actuall"]
    assert "the interval that" in (work.root / "ops.py").read_text()


def test_another_first_letter_is_another_reading(work):
    work.write("ops.py", function("Add up the mumbers of a list."))
    assert [(one["subject"], one["fixable"]) for one in typos(work)] == [("mumbers", False)]


def test_a_wrong_key_is_fixed_only_where_the_folder_has_the_word(work):
    work.write("ops.py", function("List the corresponfing cases."))
    assert [one["fixable"] for one in typos(work)] == [False]
    work.write("other.py", function("Give their corresponding sizes.", "sizes"))
    assert [one["fixable"] for one in typos(work)] == [True]


@pytest.mark.parametrize(
    ("text", "elsewhere"),
    [
        ("Read the input of lammps from a file.", "Give nothing."),
        ("Zimmermann gave the bound that is used.", "Give nothing."),
        ("Convert the text to asequence.", "Give a sequence, or the sequence of a sequence."),
        ("List the ferrimagnetic phases.", "Give the ferromagnetic phases."),
        ("Apply the backlist to each host.", "Give the blacklist of hosts."),
    ],
)
def test_what_may_be_a_name_or_a_rare_word_is_not_rewritten(work, text, elsewhere):
    source = function(text) + function(elsewhere, "other")
    path = work.write("ops.py", source)
    typos(work, "--fix")
    assert path.read_text() == source


@pytest.mark.parametrize(
    ("elsewhere", "excused"), [("Read CHARMM files with CHARMM.", True), ("Do not CHARMM.", False)]
)
def test_a_word_that_the_folder_writes_as_an_acronym_is_a_name(work, elsewhere, excused):
    work.write("ops.py", function("Use the charmm names.") + function(elsewhere, "other"))
    assert bool(typos(work)) != excused


def test_a_term_of_the_folder_is_the_correction(work):
    work.write("ops.py", function("Count the threads of a wrapgroup."))
    work.write("other.py", function("Start a warpgroup.", "start") + "warpgroup_size = 128\n")
    (found,) = typos(work)
    assert found["message"].endswith("did you mean 'warpgroup'?")


def test_cpp_text_is_read_too(work):
    work.write("op.cc", 'NNVM_REGISTER_OP(scale)\n.describe("Scale thesame postive input.");\n')
    assert {found["subject"] for found in typos(work)} == {"thesame", "postive"}
