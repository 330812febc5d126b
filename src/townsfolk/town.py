"""Town: the public face of a world."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from townsfolk.errors import InputError
from townsfolk.store import file, notebook, past, records
from townsfolk.store.address import Given, locate
from townsfolk.store.header import check_seed
from townsfolk.store.records import Record
from townsfolk.text import one_line, several, suggestion

if TYPE_CHECKING:
    from townsfolk.actions.action import Action
    from townsfolk.actions.pursuit import Pursuit
    from townsfolk.engine.clock import Progress
    from townsfolk.engine.simulation import Simulation
    from townsfolk.models.base import Embedder, Model
    from townsfolk.models.own import Own, Scoring
    from townsfolk.models.roster import Choice
    from townsfolk.runtime.access import Embed
    from townsfolk.study.lens import Lens, When
    from townsfolk.study.session import Session

File = str | PathLike[str]


class Embedding(TypedDict, total=False):
    """A world with a served embedder needs it named again, since texts are sent to it."""

    embedder: str | None
    embedder_url: str | None


class Models(Embedding, total=False):
    model: str | Model | None
    base_url: str | None
    max_calls: int | None
    max_cost: float | None
    prices: Mapping[str, tuple[float, float]]


class Town:
    """A world in a file or in PostgreSQL, at `path`. It holds nothing open, so there is nothing to
    close.

    A method that needs a model takes `model`, `base_url`, `embedder`, `embedder_url`, `max_calls`,
    `max_cost` and `prices`, which maps a model's name or "*" to the dollars for a million tokens in
    and out. One that only searches takes `embedder` and `embedder_url`. `whisper`, `announce`,
    `set_state` and `set_flag` also reach a town that another thread is running.
    """

    def __init__(
        self,
        world: Given,
        *,
        embedder: Embedder | None = None,
        scoring: Scoring | None = None,
        pursuits: Iterable[Pursuit] = (),
        actions: Iterable[type[Action]] = (),
    ) -> None:
        """Open a world that exists. It keeps no code, so your own parts are given each time."""
        self.path = locate(world)
        self._embedder, self._scoring, self._actions = embedder, scoring, _kinds(actions, pursuits)
        self._header()

    @classmethod
    def create(
        cls,
        world: Given,
        scenario: File | None = None,
        *,
        seed: int = 0,
        model: str | Model = "embedded",
        embedder: str | Embedder | None = None,
        scoring: Scoring | None = None,
        pursuits: Iterable[Pursuit] = (),
        actions: Iterable[type[Action]] = (),
        history: File | None = None,
        map: File | None = None,
        on_notice: Callable[[str], None] = lambda _: None,
    ) -> Town:
        """Make a world from a scenario, by default the shipped town. Nothing is overwritten."""
        from townsfolk.models.choose import (
            check_model_name,
            embedder_name,
            is_served,
            load_embedder,
            model_name,
            usual_embedder,
        )
        from townsfolk.models.own import Own, OwnEmbedder
        from townsfolk.runtime.startup import embedder_for, found
        from townsfolk.scenario.sources import load_scenario

        if isinstance(model, str):
            check_model_name(model)
        model = model_name(model) if isinstance(model, str) else model.name
        named, own = (embedder, None) if isinstance(embedder, str) else (None, embedder)
        named = embedder_name(named or usual_embedder(model))
        if is_served(named):
            raise InputError("A served embedder costs calls, so give it to `run`, with the budget.")
        check_seed(seed)
        town = load_scenario(scenario, history, map, on_notice)
        named = embedder_for(town, named)
        parts = Own(OwnEmbedder(own) if own else None, scoring, _kinds(actions, pursuits))
        with file.creating(locate(world)) as connection:
            found(connection, town, seed, model, parts.embedder or load_embedder(named), parts)
        return cls(world, embedder=own, scoring=scoring, actions=parts.actions)

    @property
    def time(self) -> datetime:
        """The world's present."""
        moment: datetime = self._header().time
        return moment

    def run(
        self,
        duration: str | timedelta | None = None,
        *,
        until: str | datetime | None = None,
        task_models: Mapping[str, str] | None = None,
        timeout: float | None = None,
        on_notice: Callable[[str], None] = lambda _: None,
        on_progress: Callable[[Progress], None] = lambda _: None,
        **models: Unpack[Models],
    ) -> None:
        """Live to `until`, or to `duration` after the world's start: by default, one day.

        Without `model`, the world goes on with the one that it last used, unless that was served.

        `on_progress` gets a `Progress`, with `time`, `until`, `calls`, `tokens`, `cost_by_task` and
        `happenings`. It also works inside a notebook.
        """
        from townsfolk.runtime.run import end_of_run, run_to, run_to_completion

        end = end_of_run(self._header().start, duration, until)
        choice = replace(self._choice(models), task_models=task_models or {}, timeout=timeout)
        run_to_completion(run_to(self.path, end, choice, on_notice, on_progress))

    def advance(
        self,
        duration: str | timedelta,
        *,
        on_notice: Callable[[str], None] = lambda _: None,
        on_progress: Callable[[Progress], None] = lambda _: None,
        **models: Unpack[Models],
    ) -> None:
        """Let `duration` pass from the present, with everyone dormant and no player there."""
        from townsfolk.runtime.run import advance_by, length_of, run_to_completion

        span = length_of(duration)
        run_to_completion(advance_by(self.path, span, self._choice(models), on_notice, on_progress))

    def stats(self) -> dict[str, Any]:
        """How far the world has come, and what its model calls have cost.

        - `time`, `start` and `seed` are the world's, and `parent` has a fork's `world`, `seed` and
          `time`.
        - `model` is the last that it used, `models` are all that have answered, and `embedder` is
          its embedder.
        - `residents`, `resident_days`, `memories` and `conversations` are counts.
        - `calls` counts every request to a model or a served embedder, and `failed_calls` those
          that got no answer. `remembered` counts questions that an earlier answer settled, and
          `fallbacks` those that got a default.
        - `input_tokens` includes `cached_tokens`. With them are `output_tokens`, and `cost_usd`,
          which is null if unknown. `by_task` has the same figures for each kind of question.
        - `interviews`, `surveys` and `searches` have what questioning the world has cost, which is
          in none of the figures above. `interviews` includes `evaluate`, and `searches` counts the
          texts sent to a served embedder. They are read from `WORLD.answers`.
        """
        with file.reading(self.path) as connection:
            return records.stats(connection) | notebook.bills(notebook.notebook_of(self.path))

    def export(self, table: str) -> Iterator[dict[str, Any]]:
        """The records of residents, actions, utterances, memories, decisions, deeds, calls or
        events.
        """
        if table not in records.EXPORTS:
            raise InputError(f"There is no table '{table}'. {suggestion('', records.EXPORTS)}")

        def rows() -> Iterator[dict[str, Any]]:
            with file.reading(self.path) as connection:
                yield from records.EXPORTS[table](connection)

        return rows()

    def recall(
        self,
        name: str,
        query: str,
        top: int | None = None,
        *,
        at: When = None,
        **models: Unpack[Embedding],
    ) -> list[Record]:
        """What `query` would bring to a resident's mind, best first. Looking changes nothing.

        Each has `id`, `text`, `time`, `kind`, `score`, `recency`, `importance` and the other parts
        of its score:

        - `meaning` is the cosine between its embedding and the query's.
        - `words` is the share of the query's words that it holds, by BM25. They are stemmed in the
          town's language. Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese are matched by
          characters and pairs of them.
        - `neighbours` lifts it towards the memories before and after it and the best in its
          episode, so that a reply is found by its question. It is negative for what was said to
          someone whom the query names, beside what they said themselves.
        - `relevance` is `meaning` + 0.8 times `words` + `neighbours`, scaled so that the best has
          1.
        - `focus` is 1, or as little as 0.35 for a vague query.
        - `timeliness` is half of `focus` if the query names a time that other memories have to do
          with and this one has not, and otherwise 1.
        - `novelty` falls below 1 for each memory above it that says nearly the same.
        - `follows` is the id of the best memory, if this one is the latest word on its subject. It
          then takes that memory's score.
        """
        from townsfolk.study.recall import recall

        if not query.strip() or (top is not None and top < 1):
            raise InputError("Give a query of at least one word, and a top of at least 1.")
        with self._lens(self._embedding(models)) as lens:
            moment = lens.moment(at)
            mind = lens.mind_at(lens.resident(name), moment)
        return recall(mind, moment, query, top)

    def why(
        self,
        name: str | int,
        at: When = None,
        *,
        about: str | None = None,
        decision: int | None = None,
        without: int | str | None = None,
        **models: Unpack[Models],
    ) -> Record:
        """What a resident was doing, with its reasons beneath it in `because`, and so on down.

        With `about`, what it thinks of that person, and with `decision`, why it chose as it did.
        `without` is a memory's id or some of its words: a model is asked the choice again without
        it. Given a deed's number for `name`, what led to that deed.

        Each node has `kind`, `text`, `time` and `because`. A memory also has `id`, `resident`,
        `source`, `teller` and `conversation`, and `decisions` lists the latest five. With
        `without`, the result has `left_out`, and `with` and `without`, each with `choice` and
        `odds`.
        """
        from townsfolk.study import society
        from townsfolk.study.counterfactual import without_memory
        from townsfolk.study.why import choice_made, numbered, why

        if (about or isinstance(name, int)) and (decision, without) != (None, None):
            raise InputError("A decision is explained apart from a deed, or a view of someone.")
        if without is not None:
            memory = without if isinstance(without, int) else one_line(without, "memory")
            return without_memory(self.path, self._choice(models), str(name), at, decision, memory)
        with self._lens() as lens:
            if isinstance(name, int):
                return society.behind(lens, name)
            if decision is not None:
                return choice_made(lens, numbered(lens, lens.resident(name), decision))
            name = lens.resident(name, moment := lens.moment(at))
            return society.regard(lens, name, about, moment) if about else why(lens, name, moment)

    def society(self, at: When = None) -> Record:
        """`prices`, `offices`, `factions`, `goals`, `debts`, and the deeds that were
        public `news`.
        """
        from townsfolk.study.society import overview

        with self._lens() as lens:
            return overview(lens, lens.moment(at))

    def trace(self, topic: str, at: When = None, **models: Unpack[Embedding]) -> Record:
        """Who knows of `topic`, since when, from whom and in which words.

        `knowers` has each resident's first memory of it, with `resident`, `time`, `from`,
        `conversation`, `words`, `memory` and `how`. That is the memory's `source`, or `misheard`
        when the teller's words do not hold the topic. `denials` has the same for hearing it denied,
        and someone who has heard only the denial is no knower. `paths` has the names from the
        source to each who was told.

        Each entry has a `stance`, and the id of any `decision` that it rests on. These list the
        names:

        - `believes` has those who last decided to believe it, or made no decision and have heard no
          denial since.
        - `doubts` has those who last decided to reject it.
        - `denies` has those who do not believe it, and have heard it denied or mean to deny it.
        """
        from townsfolk.study.trace import trace

        with self._lens(self._embedding(models)) as lens:
            return trace(lens, one_line(topic, "topic"), lens.step(lens.moment(at)))

    def interview(
        self,
        name: str,
        question: str,
        *,
        interviewer: str | None = None,
        role: str | None = None,
        at: When = None,
        hide: str | Iterable[str] = (),
        earlier: Iterable[tuple[str, str]] = (),
        choices: Iterable[str] = (),
        remember: bool = False,
        **models: Unpack[Models],
    ) -> Record:
        """Ask a resident a question, after the `earlier` (question, answer) pairs. With `choices`,
        it must pick one of them.

        - The record has `resident`, `time`, `question` and `answer`.
        - `by` is `model`, `rule` for the admission that it is software, or `fallback`, when
          `answer` is null.
        - `memories` are those that came to mind, each with `id`, `text`, `time` and `kind`.
          `sources` are the passages that the answer draws on.
        - `trust` is null unless the resident has confidences or trust is being followed. `confided`
          and `convinced` say whether it told one, or changed its mind, on this turn.
        - `decisions` each have `kind`, `question`, `options`, `choice`, `odds`, `memories` and
          `by`.
        - With `remember`, `memory` is the id of the new memory.
        """
        said = tuple((asked, answer or "") for asked, answer in earlier)
        session = self._session([name], interviewer, role, said, at, hide, remember, False, models)
        return session.ask(question, choices=choices)[0]

    def session(
        self,
        names: str | Iterable[str],
        *,
        interviewer: str | None = None,
        role: str | None = None,
        at: When = None,
        hide: str | Iterable[str] = (),
        remember: bool = False,
        trust: bool = False,
        **models: Unpack[Models],
    ) -> Session:
        """A whole interview, of one resident or a group. With `trust`, that is tracked even for a
        resident who has no confidences.
        """
        return self._session(
            several(names), interviewer, role, (), at, hide, remember, trust, models
        )

    def whisper(self, name: str, text: str, **models: Unpack[Models]) -> Record:
        """Speak as a resident's inner voice. It becomes a memory, and `understood` says how it was
        read.
        """
        from townsfolk.engine.interventions import whisper

        with self._lens() as lens:
            act = partial(
                whisper, name=lens.resident(name, lens.header.time), text=one_line(text, "whisper")
            )
        return self._intervene(act, models)

    def announce(
        self,
        text: str,
        *,
        sender: str | None = None,
        to: str | Iterable[str] = (),
        sample: int | None = None,
        times: int = 1,
        every: str | timedelta = "1h",
        **models: Unpack[Models],
    ) -> Record:
        """Tell the town, or some of it. If it is of a gathering, each decides whether to go."""
        from townsfolk.engine.announcements import MOST_TIMES, announce
        from townsfolk.runtime.run import length_of

        words, gap = one_line(text, "announcement"), length_of(every)
        if not 1 <= times <= MOST_TIMES or gap > timedelta(days=366):
            raise InputError(f"It can be made 1 to {MOST_TIMES} times, at most a year apart.")
        who, whom = self._addressed(sender, to, sample)
        act = partial(announce, text=words, sender=who, to=whom, times=times, every=gap)
        return self._intervene(act, models)

    def post(
        self,
        text: str,
        *,
        sender: str | None = None,
        to: str | Iterable[str] = (),
        sample: int | None = None,
        **models: Unpack[Models],
    ) -> Record:
        """Put something on the town's notice board or feed, for whoever reads it."""
        from townsfolk.engine.moderation import post

        who, whom = self._addressed(sender, to, sample)
        act = partial(post, text=one_line(text, "post"), sender=who, to=whom)
        return self._at_the_board(act, models)

    def moderate(self, words: str, label: str | None, **models: Unpack[Embedding]) -> Record:
        """Label each post that holds `words`, now or later. With a `label` of None, the posts are
        taken down.
        """
        from townsfolk.engine.moderation import moderate

        shown = None if label is None else one_line(label, "label", 200)
        act = partial(moderate, words=one_line(words, "words to look for", 200), label=shown)
        return self._at_the_board(act, _without_a_model(models))

    def set_state(self, object: str, state: str, **models: Unpack[Embedding]) -> Record:
        """Change an object, for whoever sees it. The state "idle" puts it back to normal."""
        from townsfolk.engine.interventions import set_state

        with self._lens() as lens:
            act = partial(set_state, thing=lens.thing(object), state=one_line(state, "state", 200))
        return self._intervene(act, _without_a_model(models))

    def set_flag(
        self, name: str, value: bool | int | str = True, **models: Unpack[Embedding]
    ) -> Record:
        """Set one of a game's flags, which may unlock confidences, goals, lore and actions."""
        from townsfolk.engine.interventions import set_flag
        from townsfolk.scenario.quests import checked_flag

        name, value = checked_flag(name, value)
        return self._intervene(partial(set_flag, name=name, value=value), _without_a_model(models))

    def add(
        self,
        scenario: File,
        *,
        on_notice: Callable[[str], None] = lambda _: None,
        **models: Unpack[Embedding],
    ) -> Record:
        """Bring in the residents and places of a scenario or table that holds only what is new."""
        from townsfolk.runtime.access import reshape
        from townsfolk.scenario.sources import with_additions

        change = partial(with_additions, scenario, on_notice)
        return reshape(self.path, self._choice(_without_a_model(models)), change)

    def remove(self, name: str, **models: Unpack[Embedding]) -> Record:
        """Have a resident leave town, or a place close for good. The past keeps them."""
        from townsfolk.runtime.access import reshape
        from townsfolk.runtime.town_changes import without

        choice = self._choice(_without_a_model(models))
        return reshape(self.path, choice, lambda town, now: without(town, name, now))

    def forget(self, player: str) -> Record:
        """Erase a player's words, and all that was made from them, for good. Its deeds stay."""
        from townsfolk.store.forgetting import forget

        return forget(self.path, player)

    def fork(self, new: Given, at: When = None, *, seed: int | None = None) -> Town:
        """An independent copy, as the world is now or as it was. It needs no model."""
        from townsfolk.store.forking import fork

        with self._lens() as lens:
            # A world that is running will have a later present by the time that it is copied.
            moment = None if at is None else lens.moment(at)
        fork(self.path, locate(new), moment, seed)
        return Town(new, embedder=self._embedder, scoring=self._scoring, actions=self._actions)

    def survey(
        self,
        questions: File,
        who: str | Iterable[str] = (),
        *,
        sample: int | None = None,
        at: When = None,
        **models: Unpack[Models],
    ) -> list[Record]:
        """Put a file's questions to everyone, or to some: a record for each answer.

        - `resident`, `time`, `name`, `type` and `model` say who was asked what, and `question` has
          the words as they were put.
        - `answer` is null if it was skipped, if the model failed, or if what was `said` is not one
          number within its range. Several choices or a ranking are parted by ` | `.
        - `value` is the number of a scale's point, or of a `number`.
        - `by` is `model`, `rule`, `fallback` or `skipped`.
        - `options` are the choices in the order first offered, and `memories` those that were
          shown.
        - `odds` has each option's probability, or is null from a model that gives none. For
          `several` it is that of being picked, before any `most`, and for a `ranking` that of
          coming first.
        """
        from townsfolk.study.questions import read_questions
        from townsfolk.study.survey import survey

        asked = read_questions(Path(questions).expanduser())
        return survey(self.path, asked, self._choice(models), several(who), sample, at)

    def agreement(
        self,
        questions: File,
        against: File,
        who: str | Iterable[str] = (),
        *,
        sample: int | None = None,
        at: When = None,
        on_notice: Callable[[str], None] = lambda _: None,
        **models: Unpack[Models],
    ) -> list[Record]:
        """How near a survey comes to real answers: a record for each question and subgroup.

        - `distance` is the share of answers that must change for the two tallies to match, among
          those who gave both. `uniform_distance` and `commonest_distance` are those of a uniform
          guess and of always giving the commonest real answer. `noise` is the distance to expect
          between two samples of this size.
        - `right` is how often the likeliest answer is the real one, and `commonest_right` how often
          the commonest is.
        - `ks_similarity` is one less the widest gap between the two cumulative tallies of a scale
          or a number, beside `uniform_ks_similarity`.
        - `differences` counts those between a subgroup and the rest that are real, by Fisher's test
          at a false discovery rate of 5%. `right_signs` counts those for which the odds lean the
          same way.
        - `estimates` has each share and the mean for the whole panel, with a 95% interval, beside
          that from the real answers `alone`. The simulation gets no weight if it is useless, or has
          fewer than ten real answers to be judged by.

        Each of `several` choices is compared by itself, a `ranking` by its first place, and a
        `number` by the quarters of the real answers.
        """
        from townsfolk.study.against.survey import survey_against
        from townsfolk.study.questions import read_questions

        asked, real = read_questions(Path(questions).expanduser()), Path(against).expanduser()
        how = self._choice(models), several(who), sample, at
        return survey_against(self.path, asked, real, *how, notify=on_notice)[1]

    def evaluate(
        self,
        topics: str | Iterable[str] = (),
        gatherings: str | Iterable[str] = (),
        *,
        sample: int = 5,
        pairs: int | None = None,
        on_records: Callable[[Record], None] = lambda part: None,
        on_progress: Callable[[int, int], None] = lambda done, total: None,
        **models: Unpack[Models],
    ) -> Record:
        """The paper's measures. Answers are kept beside the world, so it resumes if stopped.

        `on_records` is given those that need no model, before it is asked anything.

        - In `topics`, `remember` counts those with a memory of being given or told it, and
          `believes`, `doubts` and `denies` divide them. Everyone is asked whether they have heard
          of it, and each yes is looked up as `given`, `told`, `witnessed` or `untraced`. `know` is
          the first two. `know_place_and_day` counts those who give a gathering's right place and
          day, and no other.
        - In `gatherings`, of those who were there for 10 minutes, `guests` had it on their calendar
          and `there_anyway` did not. `planned` has all who meant to come. Once it is over, `absent`
          has each who knew and was no guest, with what it was `doing`, the `decision`, and `why`:
          `declined`, `decided against it` (after accepting), `called off`, `moved`, `meant to come`
          or `undecided`.
        - For `acquaintance`, at the `start` and the `end`, each is asked whether it knows of each
          other, or a sample of 40 is. With `pairs`, only a seeded sample of pairs is asked, and
          figures have 95% Wilson intervals. `density` is the share of pairs in which both say yes
          and have a memory naming the other. Having seen someone counts, as in the paper.
          `density_by_memory` needs no yes, and `density_seeded_or_talked` leaves out mere sight.
          `strangers` counts questions about someone whom no memory names, and `invented` the
          model's yeses to those.
        - For `interviews`, `sample` residents get up to three closed questions in each of the
          paper's five groups, under its four memory conditions. Those under `reflections` ask for a
          summing-up. `chance` is what guessing would score, and all the `answers` are included.
        - `importance` counts memories by rating, and `town` has calls and tokens, in all and
          `per_resident_day`.
        - `evaluation` has its own `questions`, calls and tokens, and how many were answered
          `by_model`, `by_rule` and `by_fallback`.
        """
        from townsfolk.study.evaluation import Evaluation
        from townsfolk.study.inquiry import inquire

        if sample < 0:
            raise InputError("The sample cannot be fewer than 0 residents.")
        if pairs is not None and pairs < 0:
            raise InputError("There cannot be fewer than 0 pairs.")
        subjects = [one_line(topic, "topic", 200).rstrip(".?") for topic in several(topics)]

        def read(lens: Lens) -> Evaluation:
            evaluation = Evaluation(lens, subjects, several(gatherings), sample, pairs)
            on_records(evaluation.recorded())
            return evaluation

        return inquire(
            self.path,
            self._choice(models),
            read,
            lambda evaluation, inquiry: evaluation.result(inquiry, on_progress),
            notebook.notebook_of(self.path),
            "interviews",
        )

    def _session(
        self,
        names: list[str],
        interviewer: str | None,
        role: str | None,
        earlier: tuple[tuple[str, str], ...],
        at: When,
        hide: str | Iterable[str],
        remember: bool,
        trust: bool,
        models: Models,
    ) -> Session:
        from townsfolk.mind.interview.questions import Asked
        from townsfolk.study.interview import kinds_named
        from townsfolk.study.session import Session

        name = one_line(interviewer, "interviewer's name", 100) if interviewer else ""
        asking = Asked("", one_line(role, "role", 100) if role else "", earlier, name=name)
        choice, hidden = self._choice(models), kinds_named(hide)
        return Session(self.path, choice, names, asking, at, hidden, remember, trust)

    def _addressed(
        self, sender: str | None, to: str | Iterable[str], sample: int | None
    ) -> tuple[str, list[str] | None]:
        from townsfolk.study.sampling import audience, living_in, sender_among

        with self._lens() as lens:
            residents = living_in(lens.town, lens.header.time)
        who = "" if sender is None else sender_among(residents, one_line(sender, "sender", 100))
        return who, audience(residents, several(to), sample, lens.header.seed)

    def _at_the_board(
        self, act: Callable[[Simulation], Awaitable[Record]], models: Models
    ) -> Record:
        with self._lens() as lens:
            if lens.town.board is None:
                raise InputError(f"{self.path}: this town's scenario has no `board:`.")
        return self._intervene(act, models)

    def _own(self) -> Own:
        from townsfolk.models.own import Own, OwnEmbedder

        embedder = OwnEmbedder(self._embedder) if self._embedder else None
        return Own(embedder, self._scoring, self._actions)

    def _choice(self, models: Models) -> Choice:
        from townsfolk.models.roster import Choice

        given: dict[str, Any] = {key: value for key, value in models.items() if value is not None}
        return Choice(**given, own=self._own())

    def _header(self) -> Any:
        with file.reading(self.path) as connection:
            return past.header(connection)

    @contextmanager
    def _lens(self, embed: Embed | None = None) -> Iterator[Lens]:
        from townsfolk.study.lens import Lens

        with file.reading(self.path) as connection:
            yield Lens(connection, embed, self._own()) if embed else Lens(connection)

    def _embedding(self, models: Embedding) -> Embed:
        from townsfolk.runtime.access import embedding_for

        return embedding_for(self.path, self._choice(_without_a_model(models)))

    def _intervene(self, act: Callable[[Simulation], Awaitable[Record]], models: Models) -> Record:
        from townsfolk.runtime.access import intervene

        return intervene(self.path, self._choice(models), act)


def _kinds(
    actions: Iterable[type[Action]], pursuits: Iterable[Pursuit]
) -> tuple[type[Action], ...]:
    kinds = (*actions, *(pursuit.as_kind() for pursuit in pursuits))
    if not all(isinstance(kind, type) and getattr(kind, "name", "") for kind in kinds):
        raise InputError("Each of `actions` must be a subclass of Action that has a `name`.")
    return kinds


def _without_a_model(models: Embedding) -> Models:
    return Models(
        model="dummy", embedder=models.get("embedder"), embedder_url=models.get("embedder_url")
    )
