"""One step of a run, read from an address: `?words=…&step=2&picks=1:2&counts=1&try=lowest`."""

from dataclasses import dataclass, replace
from functools import cached_property

from bpe.engine.errors import InputError
from bpe.tasks.kinds.pick import Pick
from bpe.tasks.methods.protocol import AnyRound, Choice
from bpe.tasks.setup import Setup
from bpe.teaching.classroom.room import Picks, run_of, with_pick
from bpe.web.game.setup_links import setup_from_query, setup_query
from bpe.web.site.fields import Fields, as_integer, clamped


@dataclass(frozen=True)
class RunSlide:
    setup: Setup
    picks: Picks = ()
    step: int = 0
    shows_counts: bool = False
    tried: str = ""

    @cached_property
    def run(self) -> tuple[AnyRound, ...]:
        return run_of(self.setup, self.picks)

    @property
    def round(self) -> AnyRound:
        return self.run[self.step]

    @cached_property
    def board(self) -> Pick:
        return Pick(self.setup, chosen=self.round.chosen)

    @property
    def last_step(self) -> int:
        return len(self.run) - 1

    @property
    def coming_choice(self) -> Choice:
        """The choice that Next will make."""
        return self.run[self.step + 1].chosen[-1]

    def at(self, step: int) -> "RunSlide":
        return replace(self, step=max(0, min(self.last_step, step)))

    def advancing(self) -> "RunSlide":
        """The counts go away: they would answer the next round before the hall has tried it."""
        return replace(self.at(self.step + 1), shows_counts=False)

    def toggling_counts(self) -> "RunSlide":
        return replace(self, shows_counts=not self.shows_counts)

    def trying(self, word: str) -> "RunSlide":
        return replace(self, tried=word)

    def picking(self, current: AnyRound, place: int) -> "RunSlide":
        """The step after a round, with its tie going to the pair in that place."""
        picks = with_pick(self.picks, current, place)
        return replace(self, picks=picks, step=current.number, shows_counts=False)

    def without_picks(self) -> "RunSlide":
        return replace(self, picks=())

    def tie_choices(self) -> list[str]:
        """The field `picks` for each of this round's tied pairs: "", "1:2", "1:3" and so on."""
        current = self.round
        earlier = _written(tuple(pick for pick in self.picks if pick[0] < current.number))
        return [
            earlier if pair == current.choice else f"{earlier},{current.number}:{place}".lstrip(",")
            for place, pair in enumerate(current.winners, 1)
        ]

    def stepper_query(self) -> dict[str, str]:
        """The query that opens the stepper on the word that was split, if one was."""
        return self.query("after") | ({"word": self.tried} if self.tried.strip() else {})

    def query(self, step_field: str = "step") -> dict[str, str]:
        fields = {
            "picks": _written(self.picks),
            step_field: str(self.step or ""),
            "counts": "1" if self.shows_counts else "",
            "try": self.tried,
        }
        return setup_query(self.setup) | {name: value for name, value in fields.items() if value}


def slide_from(fields: Fields, step_field: str = "step") -> RunSlide:
    slide = RunSlide(
        setup_from_query(fields),
        _picks(fields.get("picks", "")),
        shows_counts=fields.get("counts") == "1",
        tried=fields.get("try", ""),
    )
    return slide.at(clamped(fields.get(step_field), 0, slide.last_step, 0))


def _written(picks: Picks) -> str:
    return ",".join(f"{number}:{place}" for number, place in picks)


def _picks(text: str) -> Picks:
    places = {}
    for entry in filter(None, text.split(",")):
        number, place = map(as_integer, entry.partition(":")[::2])
        if number is None or place is None:
            raise InputError(
                "This link’s picks must look like 1:2, for the second tied pair in round 1. "
                "Was it cut short when it was copied?"
            )
        places[number] = place
    return tuple(sorted(places.items()))
