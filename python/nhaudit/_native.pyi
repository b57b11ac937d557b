from os import PathLike
from typing import Any, Literal, TypeAlias, final

__all__ = [
    "Answer",
    "Auditor",
    "Finding",
    "Game",
    "Options",
    "Receipt",
    "Scan",
    "Table",
    "audit",
    "diff",
    "lowscore",
    "main",
    "review",
    "scan",
    "standings",
    "verify",
]

_Path: TypeAlias = str | PathLike[str]
_Told: TypeAlias = tuple[Table, list[str], list[str]]

@final
class Options:
    def __new__(
        cls,
        *,
        dumplogs: list[str] | None = None,
        rules: _Path | None = None,
        year: int | None = None,
        from_: str | None = None,
        to: str | None = None,
        acknowledge: _Path | None = None,
        servers: _Path | None = None,
        model: _Path | None = None,
        variant: str | None = None,
        ruleset: str | None = None,
        low_score: int | None = None,
        threads: int | None = None,
        cache: _Path | None = None,
        caching: str | None = None,
        fetch: str | None = None,
    ) -> Options: ...

@final
class Table:
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...

@final
class Scan:
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...

@final
class Auditor:
    def __new__(cls, options: Options) -> Auditor: ...
    def line(self, text: str, dumplog: str | None) -> Game: ...

@final
class Game:
    def __getattr__(self, name: str, /) -> Any: ...
    def __dir__(self) -> list[str]: ...
    @property
    def flagged(self) -> bool: ...
    @property
    def found(self) -> list[Finding]: ...
    @property
    def receipt(self) -> Receipt: ...
    def verify(self, claim: int | Literal["minimum"] | None = None) -> Answer: ...
    def _repr_html_(self) -> str: ...

@final
class Finding:
    @property
    def code(self) -> str: ...
    @property
    def severity(self) -> str: ...
    @property
    def message(self) -> str: ...

@final
class Receipt:
    def _repr_html_(self) -> str: ...

@final
class Answer:
    @property
    def outcome(self) -> Literal["upheld", "refuted", "cannot tell"]: ...
    @property
    def reason(self) -> str: ...
    @property
    def receipt(self) -> Receipt: ...

def audit(paths: list[str], options: Options) -> _Told: ...
def scan(paths: list[str], options: Options) -> Scan: ...
def standings(paths: list[str], options: Options, top: int) -> _Told: ...
def review(paths: list[str], options: Options, top: int) -> _Told: ...
def lowscore(paths: list[str], options: Options, by: str, top: int | None) -> _Told: ...
def diff(old: _Path, new: _Path, options: Options) -> _Told: ...
def verify(
    paths: list[str], options: Options, claim: str, xlogfile: _Path | None, game: str | None, line: str | None
) -> Answer: ...
def main(arguments: list[str]) -> int: ...
