import pytest

from bpe.engine.symbols import spell
from bpe.teaching.classroom.examples import EXAMPLES
from bpe.teaching.classroom.room import run_of
from bpe.web.classroom.shapes import shape_of

# The merges as each source prints them.
PUBLISHED = {
    "Sennrich, Haddow and Birch (2016)": (
        "e+s,es+t,est+</w>,l+o,lo+w,n+e,ne+w,new+est</w>,low+</w>,w+i"
    ),
    "The Hugging Face course": "u+g,u+n,h+ug",
    "Jurafsky and Martin, earlier drafts": "e+r,er+_,n+e,ne+w,l+o,lo+w,new+er_,low+_",
    "Jurafsky and Martin, newer drafts": "n+e,ne+w, +r, r+e, +new, re+new,s+e,se+t",
    "Jurafsky and Martin, opening example": "A+B,C+AB",
    "Stanford CS336, assignment 1": (
        "s+t,e+st,o+w,l+ow,w+est,n+e,ne+west,w+i,wi+d,wid+est,low+e,lowe+r"
    ),
    "Wikipedia's example": "a+a,a+b,aa+ab",
    "minbpe's basic tokenizer": "a+a,aa+a,aaa+b",
}


@pytest.mark.parametrize(
    ("source", "setup"), [each for each in EXAMPLES[1:] if each.setup.method == "bpe"]
)
def test_an_example_makes_the_merges_of_its_source(source, setup):
    merges = run_of(setup)[-1].tokenizer.merges
    made = ",".join(spell("+".join(merge.pair), setup.conventions) for merge in merges)
    assert made == PUBLISHED[source]


def test_every_example_shows_at_full_size():
    assert [source for source, setup in EXAMPLES if shape_of(setup).is_shrunk] == []
