"""Finds the domains: each folder here is one."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from dashpot.dynamics.model import Model
from dashpot.errors import InputError
from dashpot.problems import domains
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.domains.domain import Domain

# In Python, a problem's system may also be a model, or a subject, with no domain around it.
BARE = Domain(
    Model | Subject,
    build=lambda elements, written: written.system,
    subject=lambda written, sampler: (
        written.system if isinstance(written.system, Subject) else Subject(written.system)
    ),
)


def all_domains() -> dict[str, Domain]:
    """The domains, in alphabetical order. A file belongs to the first with one of its elements."""
    names = sorted(each.name for each in iter_modules(domains.__path__) if each.ispkg)
    return {name: import_module(f"{domains.__name__}.{name}.domain").DOMAIN for name in names}


def all_elements() -> dict[str, Any]:
    """Each class of element, by the key that names it in a file."""
    return {key: each for domain in all_domains().values() for key, each in domain.elements.items()}


def domain_of(system: object) -> Domain:
    for domain in (*all_domains().values(), BARE):
        if isinstance(system, domain.System):
            return domain
    cause = "this is not a System or a Linkage"
    raise InputError("system", cause, "Build one with dashpot.mechanics.")
