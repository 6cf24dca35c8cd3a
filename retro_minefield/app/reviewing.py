"""A review in the window: a replay that stands still before one guess after another."""

from functools import partial

from retro_minefield.app.job import Job
from retro_minefield.app.note import Note
from retro_minefield.app.school import School
from retro_minefield.app.timeline import TimeLine
from retro_minefield.field.clock import seconds_text
from retro_minefield.referee.replay import Replay
from retro_minefield.school.coach import Advice, Coach
from retro_minefield.school.page import Page
from retro_minefield.school.review import Judgement, Review
from retro_minefield.screen.widgets.base import Callback


class ReviewWalk:
    def __init__(self, replay: Replay, school: School) -> None:
        self.replay, self.review, self._school = replay, Review(replay.record), school
        self._stand_at(replay.record.game.moves)
        self.job = Job("Reviewing", "Judging every opening.", self.review.work(), lambda _: self._go_to(None))
        self.note = self.job.note

    def _stand_at(self, moves: int) -> None:
        self.replay.step(moves - self.replay.game.moves)

    def _go_to(self, judgement: Judgement | None) -> None:
        """Without one, to the summary at the end of the game."""
        self._stand_at(judgement.moves_before if judgement else self.replay.record.game.moves)
        if judgement:
            (first, *proof), topic = Coach(self.replay.game, judgement.square).judge(judgement.square)
            advice = Advice([first._replace(text=f"At {seconds_text(judgement.time)} s: {first.text}"), *proof], topic)
        else:
            tail = ["Next goes from guess to guess."] * bool(self.review.guesses)
            advice = Advice([Page("\n".join([*self.review.summary(), *tail]), {})])
        self._show(judgement, advice, 0)

    def _show(self, judgement: Judgement | None, advice: Advice, page: int) -> None:
        stops, pages = [None, *self.review.guesses], advice.pages
        index = stops.index(judgement)
        to_drill = [judgement.pattern] if judgement and judgement.pattern else self.review.to_drill
        back, onward = (partial(self._go_to, stops[(index + step) % len(stops)]) for step in (-1, 1))
        up, down = (partial(self._show, judgement, advice, (page + step) % len(pages)) for step in (-1, 1))
        answers: dict[str, Callback] = {"Back": back, "Next": onward} | ({"Why": down} if len(pages) > 1 else {})
        keys: dict[str, Callback] = {"left": back, "right": onward, "up": up, "down": down}
        keys |= {"return": onward, "space": down}
        if to_drill:
            answers["Drill"] = keys["insert"] = partial(self._school.drill, to_drill)
        if advice.topic:
            keys["f1"] = partial(self._school.teach, advice.topic)
        place = f"  {index}/{len(stops) - 1}" * bool(index) + f"  step {page}/{len(pages) - 1}" * bool(page)
        line, (text, highlights) = partial(TimeLine, self.review.judgements, judgement, self._go_to), pages[page]
        self.note = Note(
            f"Review{place}", text, answers, highlights, figure=line, keys=keys, pages=pages, topic=advice.topic
        )
