"""The keys of a scenario file. Each docstring is what an editor shows for its key."""

from __future__ import annotations

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from townsfolk.mind.identity import Confidence
from townsfolk.mind.memory import Kind
from townsfolk.mind.settings import Method, Retrieval, Settings
from townsfolk.scenario.values import (
    ActionName,
    Argument,
    Beat,
    Bedtime,
    Capacity,
    Clock,
    Flags,
    FlagValue,
    Goods,
    Identifier,
    Label,
    Language,
    Listed,
    ModelName,
    Moment,
    Name,
    Parts,
    Percent,
    Persona,
    Regard,
    Rising,
    Share,
    Span,
    Task,
    Term,
    Text,
    TopK,
    Weight,
)
from townsfolk.society.charter import Charter, Office
from townsfolk.society.quests import MOST_ACTIONS, GameAction

MAX_RESIDENTS, MAX_PLACES, MAX_LORE = 20_000, 20_000, 10_000


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Named(Section):
    """It may be given by its name alone."""

    name: Name
    """Unique, without '/'."""

    @model_validator(mode="before")
    @classmethod
    def _just_a_name(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


class RoomSpec(Named):
    """A room may be given by its name alone."""

    objects: Parts[Name] = []
    """The things in it."""
    capacity: Capacity | None = None
    """The most people at once. A bathroom holds one."""


class PlaceSpec(Named):
    """A place may be given by its name alone.

    A home or workplace that is not declared is supplied, unless its name looks like a misspelling
    of one that is. A file with no `places` also gets an Inn and a Square. No resident enters
    another's home uninvited. A home that has hours, a capacity, staff or food stays public, and has
    private rooms added.
    """

    about: Text = ""
    """What people do there. Residents choose places by it, and eat out where it or the name speaks
    of food.
    """
    open: Span | None = None
    """Such as 08:00-20:00, 6pm-2am, or Mon-Fri 9am-5pm, Sat 10am-2pm. At other times only those who
    live or work there may be in, and their guests.
    """
    capacity: Capacity | None = None
    """The most visitors at once."""
    outdoor: bool | None = None
    """True for no walls. By default, true of a name that ends in Green, Park, Quay and the like."""
    objects: Parts[Name] = []
    """The things in its main space."""
    rooms: Parts[RoomSpec] = []
    """Visitors come into the first."""


class Sentence(Section):
    """It may be given by its text alone."""

    @model_validator(mode="before")
    @classmethod
    def _sentence(cls, value: object) -> object:
        if isinstance(value, dict) and len(value) == 1:
            [(key, rest)] = value.items()
            if isinstance(rest, str):
                return {"text": rest if key.lower() == "text" else f"{key}: {rest}"}
        return {"text": value} if isinstance(value, str) else value


class MemorySpec(Sentence):
    """A memory may be given by its text alone."""

    text: Annotated[Text, Field(min_length=1)]
    """What is remembered."""
    importance: Annotated[int, Field(ge=1, le=10)] | None = None
    """From 1, trivial, to 10. By default 5."""
    at: Moment | None = None
    """When it was made, which is no later than `start`. Recency counts from then. Memories that
    share an `at` are one episode, and are neighbours in the order of the file.
    """
    kind: Kind = "seed"
    """seed, observation, conversation, reflection or plan. Only a seed can make an appointment."""
    id: Label | None = None
    """A label by which this resident's later memories can cite it."""
    evidence: Listed[Label] = []
    """The ids of the earlier memories that it rests on."""


class SourceSpec(Section):
    """A source is cut into passages of a sentence or two, and each becomes a memory."""

    title: Label | None = None
    """What it is cited as."""
    text: Annotated[str, Field(max_length=1_000_000)] = ""
    """The text itself."""
    file: str | None = None
    """Or a .txt or .md file of up to 2 MB, in the scenario's folder."""

    @model_validator(mode="before")
    @classmethod
    def _just_a_file(cls, value: object) -> object:
        return {"file": value} if isinstance(value, str) else value


class ConditionSpec(Section):
    """Every part of a condition must hold. A flag's name alone is short for `flag`.

    For an action or a confidence, the other person is whoever the resident is dealing with. For a
    goal or a fact, it is any player who has moved its regard.
    """

    flag: Parts[Label] = []
    """Flags that must be set."""
    equals: FlagValue | None = None
    """The value that they must have. By default, any but false, 0 and empty text."""
    unless: Parts[Label] = []
    """Flags that must not be set."""
    regard: Regard | None = None
    """The least regard for the other person, from -100 to 100."""
    regard_below: Regard | None = None
    """The regard for the other person must be less than this."""
    toward: Name | None = None
    """The resident or player whom that regard is for, if it is always the same one."""
    at: Name | None = None
    """The place where the resident must be."""

    @model_validator(mode="before")
    @classmethod
    def _just_a_flag(cls, value: object) -> object:
        return {"flag": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _whole(self) -> ConditionSpec:
        least, below = self.regard, self.regard_below
        if self.equals is not None and not self.flag:
            raise ValueError("`equals:` needs `flag:`.")
        if self.toward and least is None and below is None:
            raise ValueError("`toward:` needs `regard:` or `regard_below:`.")
        if least is not None and below is not None and below <= least:
            raise ValueError(f"no regard is at least {least} and below {below}.")
        return self


class ActionSpec(Section):
    name: ActionName
    """What the model chooses, and the game is sent. Make it a verb, such as open_gate."""
    about: Annotated[str, Field(max_length=300)] = ""
    """What it does, and when one would do it."""
    who: Parts[Name] = []
    """The residents who can take it. By default, all."""
    takes: Annotated[dict[Identifier, Argument], Field(max_length=5)] = {}
    """Its arguments. Each is person, place, good, number, or a list of up to 30 choices. A person
    is the asker, someone who was named or someone in the same place. A place is one that the
    resident knows, and a number is whole and not negative. An action is not offered if nothing
    could fill an argument. Of more than 12 actions, places or goods, the 12 nearest in meaning are
    offered.
    """
    when: ConditionSpec = ConditionSpec()
    """It is on offer, and in a prompt, only while this holds."""
    timeout: Beat = GameAction.timeout
    """The game time in which the game must report how it went, from 1m to 24h. By default it is
    10m, and it is never less than 10 seconds of real time.
    """
    sets: Flags = {}
    """A flag, or flags with their values, to set once it is done."""

    @model_validator(mode="before")
    @classmethod
    def _just_a_name(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


class FactSpec(Sentence):
    """A fact may be given by its text alone. It is stored once for the whole town."""

    text: Annotated[str, Field(min_length=1, max_length=1000)]
    """One fact about the world."""
    known_by: Listed[Name] = []
    """The residents who know it. By default, all."""
    when: ConditionSpec | None = None
    """It is known only while this holds."""


class GoalSpec(Section):
    """A goal that is unlocked reaches the resident as a whisper does."""

    text: Annotated[str, Field(min_length=1, max_length=300)]
    """In the first person, such as 'I must warn the captain.'"""
    when: ConditionSpec
    """They have the goal only while this holds."""


class ConfidenceSpec(Section):
    """A confidence may be given by its text alone."""

    text: Annotated[str, Field(min_length=1, max_length=200)]
    """In the first person, as it would be said."""
    trust: Annotated[int, Field(ge=1, le=20)] = Confidence.trust
    """How many kind words, or conversations, it takes."""
    when: ConditionSpec | None = None
    """It is locked unless this holds. It then needs no trust, unless `trust` is given too."""

    @model_validator(mode="before")
    @classmethod
    def _just_the_text(cls, value: object) -> object:
        return {"text": value} if isinstance(value, str) else value


class AgentConfig(Section):
    """A file that holds just this block, with a `name` or other keys of a resident, is a town of
    one.
    """

    persona: Text = ""
    """Added to the persona."""
    memory_retrieval: TopK | None = None
    """Such as top_k=5."""
    autonomous_goal: Text = ""
    """Added to the goal."""
    interaction_style: Text = ""
    """Added to the persona."""
    persistence_mode: bool = True
    """If false, the character is frozen while no player is near, instead of living on."""


class ResidentSpec(Named):
    """A resident may be given by its name alone.

    With no `sells`, `buys` or `target`, the model reads them once from the goal: it says whether
    the resident means to sell or buy each good that the goal names, and a figure such as "400 gold"
    becomes the target.
    """

    age: Annotated[int, Field(ge=0, le=10_000)] | None = None
    """In years."""
    persona: Persona = ""
    """Who they are. It is never rewritten. Prompts hold it up to 2,000 characters and on to the end
    of that sentence. Its later sentences are reached by retrieval, and `check` names the residents
    who have such a persona.
    """
    goal: Text = ""
    """What they want. They bring it up in conversation. A day and a time in it make a gathering or
    an appointment.
    """
    goals: Parts[GoalSpec] = Field(default_factory=list)
    """More goals, which flags or regard unlock."""
    habits: Text = ""
    """What they do on most days. They plan with it in view."""
    home: str | None = None
    """A place, or Place/room. Those who name one room share its bed, and a home gets the kitchen,
    bathroom and bedrooms that it lacks. By default, a house of their own.
    """
    work: Name | None = None
    """A place. Without one, they follow their occupation at home or about town."""
    hours: Span | None = None
    """Their shift, such as 9am-5pm or Mon-Fri 9am-5pm. By default, the place's opening hours, cut
    to 12 hours, or else 09:00-17:00.
    """
    wakes: Rising | None = None
    """Such as 7am, or 6:30am, weekends 9am. By default, what the persona or habits say ("up at
    six"), or else 07:00, moved to fit the shift.
    """
    sleeps: Bedtime | None = None
    """Such as 11pm, or 10pm, Fri-Sat 1am. By default, 16 hours after waking."""
    dinner: Clock | None = None
    """A time of day. By default, 18:00."""
    knows: Listed[str] | None = None
    """Places, or Place/room, that they know besides home and work. By default, the first 40 public
    places, but not what is inside. They learn of others by passing them or hearing of them.
    """
    memories: Listed[MemorySpec] = Field(default_factory=list)
    """What they remember at the start: sentences, or the name of a table with the columns of a
    memory.
    """
    sources: Parts[SourceSpec] = Field(default_factory=list)
    """Texts that bound what they know, and that they cite when interviewed."""
    confides: Parts[ConfidenceSpec] = Field(default_factory=list)
    """What they tell only to someone whom they trust."""
    trusts: Parts[Name] = Field(default_factory=list)
    """The residents whom they trust from the start."""
    inventory: Goods = Field(default_factory=dict)
    """Goods and counts."""
    makes: Goods = Field(default_factory=dict)
    """What a day's work yields, which may be money, as wages. With five days' stock unsold, they
    stop.
    """
    needs: Goods = Field(default_factory=dict)
    """What that work uses up."""
    uses: Goods = Field(default_factory=dict)
    """What they use each day, besides what everyone does."""
    sells: Parts[Name] | None = None
    """By default, what they make."""
    buys: Parts[Name] = Field(default_factory=list)
    """The goods that they gather, five a day."""
    target: Goods = Field(default_factory=dict)
    """What they mean to hold one day. Their `progress` is the share of it that they have."""
    seeks: str = ""
    """An office that they will stand for."""
    regards: dict[Name, Regard] = Field(default_factory=dict)
    """What they think of other residents, from -100 to 100, at the start and when deeds
    have faded.
    """
    attributes: dict[str, Label] = Field(default_factory=dict)
    """Columns by which a study finds and groups them. No model is shown these. From a table, they
    are the id and each fact of up to 100 characters.
    """
    agent_config: AgentConfig = AgentConfig()
    """Another way to give the persona and goal, with this resident's own `top_k` and
    `persistence_mode`.
    """


class PopulationSpec(Section):
    """These residents are added to any in `residents`."""

    size: Annotated[int, Field(ge=1, le=MAX_RESIDENTS)]
    """How many residents to draw."""
    seed: int = 0
    """Another seed deals the same shares to other people."""
    shares: Annotated[dict[Label, dict[Text, Share]], Field(max_length=100)] = {}
    """For each trait, such as age or occupation, its values and their shares of the whole. A trait
    is read like a table's column. Shares are percentages, fractions or head counts, must add up,
    and hold to within one person. An age is drawn from its range, and 65+ reaches 85.
    """
    table: Annotated[Text, Field(alias="from")] = ""
    """A table of real people, whose rows are drawn whole. Residents get new names, and keep the
    table's `id`. Any `shares` add traits that it lacks.
    """
    weight: Text = ""
    """That table's column of sampling weights. A row's chance is in proportion to its weight, and
    it is drawn twice only if its weight or the `size` calls for that. Rows without a weight are
    left out, with a notice.
    """
    columns: Listed[Text] = Field(default_factory=list)
    """Those of its columns that make the persona. By default, all but the weight."""


def _a_choice(options: list[str]) -> list[str]:
    if len(options) == 1:
        raise ValueError("a vote needs two options or more, such as [yes, no].")
    if len({option.casefold() for option in options}) < len(options):
        raise ValueError("two options of this vote are the same.")
    return options


class EventSpec(Section):
    at: Moment
    """When it happens."""
    object: str
    """Place/thing, or Place/room/thing."""
    state: Annotated[str, Field(min_length=1, max_length=200)]
    """In your own words, such as 'on fire'. A thing with nothing the matter is idle."""


class MeetingTerms(Section):
    place: Name
    """Where it is held."""
    chair: Name
    """The resident who opens it, calls on each to speak, and votes like the others."""
    about: Annotated[str, Field(min_length=1, max_length=500)]
    """The subject, best put as a question."""
    vote: Annotated[Listed[Label], Field(max_length=12), AfterValidator(_a_choice)] = []
    """The options. Left out, there is no vote."""
    attend: Annotated[Listed[Name], Field(min_length=1)] | None = None
    """everyone, or a list of names: those are summoned, and come. Left out, it is announced and
    each decides.
    """


class MeetingSpec(MeetingTerms):
    at: Moment
    """When it begins. It keeps an hour free, and opens at most 25 minutes late. Notice is given two
    days before, or when the town starts.
    """


class BoardSpec(Section):
    name: Label | None = None
    """What residents call it. By default, the notice board or the feed."""
    place: Name | None = None
    """Where it hangs. Without one it is a feed, which is read anywhere."""
    every: Beat | None = None
    """How often residents look at it. By default 15m for a board, and 2h for a feed."""

    @model_validator(mode="before")
    @classmethod
    def _just_a_name(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


class RetrievalSpec(Section):
    """Unless the method is `paper`, choices have a search of their own, which these do
    not affect.
    """

    method: Method = Retrieval.method
    """hybrid, in which relevance leads, or paper, the paper's plain sum of three terms."""
    recency: Weight = Retrieval.recency
    """A weight that multiplies recency. 0 removes it."""
    importance: Weight = Retrieval.importance
    """The same for importance."""
    relevance: Weight = Retrieval.relevance
    """The same for relevance. 0 also removes `timeliness`, `novelty` and `follows`."""
    decay: Annotated[float, Field(gt=0, le=1)] = Retrieval.decay
    """Of recency, for each game hour."""
    top_k: Annotated[int, Field(ge=1, le=99)] = Retrieval.top_k
    """How many memories a query brings to mind."""


class SettingsSpec(Section):
    retrieval: RetrievalSpec = RetrievalSpec()
    """How memories are scored."""
    reflection_threshold: Annotated[int, Field(ge=1)] = Settings.reflection_threshold
    """The summed importance that sets off a reflection."""
    sight: Annotated[int, Field(ge=1)] = Settings.sight
    """How far residents see, in tiles. In a served game, also how near a player wakes them."""
    language: Language = Settings.language
    """What residents speak: a name such as French, or a code such as fr. By default, English."""


class OfficeSpec(Section):
    name: Name
    """Such as reeve or mayor."""
    holder: Name
    """The resident who holds it at the start."""
    term: Term = Office.term
    """The time between elections. By default, 14d."""
    tax: Percent = 0
    """The share of sellers' takings that goes to the holder, at the start."""
    most_tax: Percent | None = None
    """How high the holder may set it. By default it cannot be raised."""
    fine: Annotated[int, Field(ge=0, le=10**9)] = 0
    """What the holder takes from a resident who breaks a promise."""


class SocietySpec(Section):
    money: Name | None = None
    """The good that prices are in. By default, gold, coins or the like."""
    prices: dict[Name, Annotated[int, Field(ge=1, le=10**9)]] = {}
    """The usual price of each good. The model supplies any that are missing. A town has at most 200
    kinds of goods.
    """
    uses: Goods = {}
    """What every resident uses each day."""
    offices: Parts[OfficeSpec] = []
    """Offices, which are filled by election."""
    players_bring: Goods | None = None
    """What a player arrives with. By default, 50 of the town's money, if it has any."""
    beat: Beat = Charter.beat
    """How often an awake resident considers trades, debts and errands. By default, 10m."""
    most_awake: Annotated[int, Field(ge=1, le=1000)] = Charter.most_awake
    """How many residents may be awake for being near a player. Anyone spoken to wakes too."""
    romance: bool = False
    """Whether residents may return a declaration of love."""


class GatheringSpec(Section):
    place: Name
    """Where heads are counted."""
    at: Moment
    """When it begins."""
    until: Moment | None = None
    """When it ends. By default, two hours later."""


class EvaluateSpec(Section):
    topics: Parts[Annotated[str, Field(min_length=1, max_length=200)]] = []
    """News whose spread is measured."""
    gatherings: Parts[GatheringSpec] = []
    """Times and places at which heads are counted."""


class ScenarioSpec(Section):
    """Only `residents` or `population` is required. Homes, places, a map and a start time are
    supplied.
    """

    name: Annotated[str, Field(max_length=100)] | None = None
    """The town's name."""
    about: Text = ""
    """A note for readers."""
    start: Moment | None = None
    """Such as 2026-06-01 06:00. By default, when the first resident wakes on the day of the first
    event or meeting, or else on 1 June 2026.
    """
    era: Annotated[str, Field(max_length=1000)] = ""
    """What the world is, and what nobody in it has heard of. Every resident has it in mind."""
    lore: Annotated[Listed[FactSpec], Field(max_length=MAX_LORE)] = []
    """Facts that all or some residents know, and recall as they do their memories."""
    actions: Annotated[Listed[ActionSpec], Field(max_length=MOST_ACTIONS)] = []
    """What residents can choose to do that a game carries out."""
    flags: Flags = {}
    """The flags that are set at the start. A value is true or false, a whole number, or up to 100
    characters.
    """
    map: str | None = None
    """A Tiled map beside this file. Without one, the town is laid out for you."""
    places: Annotated[Listed[PlaceSpec], Field(max_length=MAX_PLACES)] = []
    """Homes and workplaces that are not here are supplied."""
    residents: Annotated[Listed[ResidentSpec], Field(max_length=MAX_RESIDENTS)] = []
    """Residents, and the names of tables of them beside this file."""
    population: PopulationSpec | None = None
    """More residents, drawn from stated proportions or from real people."""
    events: list[EventSpec] = []
    """Changes to things, at set times."""
    meetings: Annotated[list[MeetingSpec], Field(max_length=1000)] = []
    """Discussions, each with a chair and perhaps a vote."""
    board: BoardSpec | None = None
    """A notice board or feed, where residents read, post and pass things on."""
    settings: SettingsSpec = SettingsSpec()
    """Retrieval, reflection, sight and language. For the paper's retrieval, set `retrieval:
    {method: paper}`.
    """
    society: SocietySpec = SocietySpec()
    """Money, prices and offices."""
    evaluate: EvaluateSpec = EvaluateSpec()
    """What `townsfolk evaluate` measures by default. Residents never see it."""
    models: dict[Task, ModelName] = {}
    """Tasks and their models, such as {speech: ollama:NAME}."""
