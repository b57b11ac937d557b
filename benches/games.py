"""Invented games whose scores add up, in the mix that a tournament sees."""

import random
from dataclasses import dataclass
from typing import NamedTuple


class Hero(NamedTuple):
    role: str
    race: str
    gender: str
    align: str


class Species(NamedTuple):
    name: str
    level: int
    experience: int


HEROES = [
    Hero(role, race, gender, align)
    for role, race, align in [
        ("Archeologist", "dwarven", "lawful"),
        ("Barbarian", "orcish", "chaotic"),
        ("Healer", "gnomish", "neutral"),
        ("Knight", "human", "lawful"),
        ("Monk", "human", "neutral"),
        ("Ranger", "elven", "chaotic"),
        ("Rogue", "human", "chaotic"),
        ("Samurai", "human", "lawful"),
        ("Tourist", "human", "neutral"),
        ("Valkyrie", "dwarven", "lawful"),
        ("Wizard", "elven", "chaotic"),
    ]
    for gender in ["female", "male"]
    if (role, gender) != ("Valkyrie", "male")
]

# From `nhaudit tables monsters --ruleset 3.6`, the weakest first. All take an s in the plural.
SPECIES = [
    Species("jackal", 0, 1),
    Species("acid blob", 1, 4),
    Species("coyote", 1, 2),
    Species("gas spore", 1, 6),
    Species("killer bee", 1, 26),
    Species("floating eye", 2, 7),
    Species("giant ant", 2, 8),
    Species("little dog", 2, 8),
    Species("fire ant", 3, 19),
    Species("soldier ant", 3, 22),
    Species("chickatrice", 4, 120),
    Species("dog", 4, 20),
    Species("cockatrice", 5, 129),
    Species("giant beetle", 5, 26),
    Species("quivering blob", 5, 29),
    Species("winter wolf cub", 5, 39),
    Species("flaming sphere", 6, 61),
    Species("freezing sphere", 6, 61),
    Species("gelatinous cube", 6, 52),
    Species("large dog", 6, 40),
    Species("pyrolisk", 6, 52),
    Species("hell hound pup", 7, 67),
    Species("warg", 7, 50),
    Species("queen bee", 9, 180),
    Species("hell hound", 12, 230),
]

# Most games are left on the first turn, for a better start.
MIX = {"escaped": 70, "quit": 2, "died": 25, "ascended": 3}
MANNERS = ["", "", "", "hallucinogen-distorted ", "invisible ", "very fast "]
HELPLESS = ["sleeping", "praying", "fainted from lack of food", "frozen by a monster's gaze"]
ALL_CONDUCTS = 0xFFF
# A game breaks the diets in order, and the other conducts as it pleases.
DIETS = [0x0, 0x0, 0x4, 0x6, 0x7]
WIN_ACHIEVEMENTS = [0x1FF, 0x9FF, 0xDFF, 0xFFF]


@dataclass
class Game:
    hero: Hero
    ending: str
    death: str
    depth: int = 1
    turns: int = 1
    maxhp: int = 14
    gold: int = 0
    points: int = 0
    conduct: int = ALL_CONDUCTS
    achieve: int = 0
    helpless: str = ""
    kills: tuple[tuple[Species, int], ...] = ()

    @property
    def seconds(self) -> int:
        return 1 + self.turns * 3 // 4

    @property
    def experience(self) -> int:
        return sum(species.experience * count for species, count in self.kills)


def depth_bonus(depth: int) -> int:
    return 50 * (depth - 1) + 1000 * min(max(depth - 20, 0), 10)


def play(rng: random.Random, ending: str, sanctum: range) -> Game:
    game = Game(rng.choice(HEROES), ending, death=ending, maxhp=rng.randint(11, 18))
    if ending == "ascended":
        win(rng, game, sanctum)
    elif ending != "escaped":
        lose(rng, game)
    return game


def win(rng: random.Random, game: Game, sanctum: range) -> None:
    game.depth, game.turns = rng.choice(sanctum), rng.randint(15_000, 80_000)
    game.maxhp, game.gold = rng.randint(90, 400), rng.randrange(20_000)
    game.conduct, game.achieve = rng.getrandbits(5) << 7 | 0x400, rng.choice(WIN_ACHIEVEMENTS)
    in_play = 4 * rng.randint(100_000, 400_000)
    game.points = 2 * (in_play + game.gold + depth_bonus(game.depth))


def lose(rng: random.Random, game: Game) -> None:
    game.depth = min(1 + int(rng.expovariate(1 / 6)), 24)
    game.turns = int(game.depth * rng.uniform(250, 650))
    game.maxhp += game.depth * rng.randint(2, 5)
    game.conduct = rng.choice(DIETS) | rng.getrandbits(1) << 3 | rng.getrandbits(1) << 6 | 0xF80
    met = [species for species in SPECIES if species.level <= game.depth // 3]
    game.kills = tuple((species, rng.randint(2, 2 + game.depth)) for species in met)
    scored_gold = 0
    # The others start with gold, which does not count.
    if game.hero.role not in ("Healer", "Tourist"):
        scored_gold = game.gold = rng.randrange(60 * game.depth)
    if game.ending == "died":
        killer = rng.choice(MANNERS) + rng.choice(met).name
        game.death = f"killed by {'an' if killer[0] in 'aeiou' else 'a'} {killer}"
        game.helpless = rng.choice(HELPLESS) if rng.random() < 0.12 else ""
        scored_gold -= scored_gold // 10
    game.points = 4 * game.experience + scored_gold + depth_bonus(game.depth)
