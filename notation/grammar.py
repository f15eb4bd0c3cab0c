"""The grammar of one formula. At a doubtful form, `Source` says which reading to take."""

from functools import lru_cache
from itertools import pairwise

from dashpot.notation.brackets import VALUE_STARTS, Cursor
from dashpot.notation.special.calls import call_tree, has_symbols, in_parallel, numbers_as_degrees
from dashpot.notation.special.spare import imaginary_letter
from dashpot.notation.tables.spellings import (
    ARGUMENTS,
    BRACKETS,
    CIRCULAR,
    IN_DEGREES,
    INVERSES,
    LIMITS,
    OF_DEGREES,
)
from dashpot.notation.tokens import Token
from dashpot.notation.tree import (
    DEGREE,
    ONE,
    Call,
    Constant,
    Derivative,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Symbol,
    Tree,
    add,
    is_complex,
    multiply,
    walk,
)

TOSS_UP = "toss-up"
TRANSFORM = "transform of "  # and the name
_AFTER_A_BASE = frozenset(["(", "^", "'", "°", "constant"])
_COUNTS = {1: "two values", 2: "one value or two"}
_LETTERS = ("name", "constant", "function", "euler")


@lru_cache(maxsize=1024)
def _symbol(name: str, order: int) -> Symbol:
    return Symbol(name, order)


def _is_bare(angle: Tree) -> bool:
    return isinstance(angle.operand if isinstance(angle, Negative) else angle, Number)


class Parser(Cursor):
    def between(self, start: int, stop: int) -> Tree:
        """Parse the tokens from `start` to `stop` as one formula."""
        outer_stop = self.stop
        self.place, self.stop = start, stop
        tree = self.sum()
        if self.place < stop:
            raise self.unexpected()
        self.stop = outer_stop
        return tree

    def sum(self) -> Tree:
        terms = [self.signed_term()]
        while self.kind() in ("+", "-"):
            terms.append(self.signed_term())
        return add(terms)

    def signed_term(self) -> Tree:
        if self.kind() not in ("+", "-"):
            return self.term()
        signs = self.minus_signs()
        term = self.term()
        for _ in range(signs):
            term = Negative(term)
        return term

    def term(self) -> Tree:
        factors = [self.power()]
        while True:
            kind = self.tokens[self.place].kind if self.place < self.stop else "end"
            if kind == "*":
                self.place += 1
                factors.append(self.signed_power())
            elif kind == "/":
                self.place += 1
                factors = [Quotient(multiply(factors), self.denominator(factors[-1]))]
            elif kind in VALUE_STARTS:
                factors.append(self.juxtaposed())
            elif kind == "∠":
                factors.append(self.polar())
            elif kind == "∥":
                factors = self.parallel(factors)
            else:
                return multiply(factors)

    def parallel(self, factors: list[Tree]) -> list[Tree]:
        """The factors with what follows ∥ in parallel: with all of them, or else with the last."""
        is_tight, at = self.rival("parallel"), self.take().at
        self.descend()
        sides = (factors[-1], self.power()) if is_tight else (multiply(factors), self.term())
        self.depth -= 1
        return [*factors[:-1] * is_tight, in_parallel(sides, self.source, at)]

    def juxtaposed(self) -> Tree:
        token, before = self.tokens[self.place], self.tokens[self.place - 1]
        if token.kind == "number" == before.kind:
            raised = self.tokens[self.place - 2].kind == "^"
            if not raised:
                raise self.refusal("two numbers")
        return self.power()

    def denominator(self, above: Tree) -> Tree:
        glued = self.kind() == "number" and self.kind(1) in _LETTERS
        glued = glued and not self.tokens[self.place + 1].spaced
        form = TOSS_UP if glued and not isinstance(above, Number) else "below the line"
        factors = [self.signed_power()]
        while self.kind() in VALUE_STARTS and self.rival(form):
            factors.append(self.juxtaposed())
            form = "below the line"
        # 10∠30°/2∠10° divides two phasors, whereas 10/√2∠30° is one.
        if self.kind() == "∠" and is_complex(above) != self.rival("below the line"):
            factors.append(self.polar())
        return multiply(factors)

    def signed_power(self) -> Tree:
        negative = self.kind() in ("+", "-") and self.minus_signs() % 2
        return Negative(self.power()) if negative else self.power()

    def power(self) -> Tree:
        token = self.tokens[self.place]
        if self.place < self.stop and self.tokens[self.place + 1].kind not in _AFTER_A_BASE:
            plain = self.plain_factor(token)
            if plain is not None:
                self.place += 1
                return plain
        self.descend()
        if self.kind() == "euler" and self.kind(1) == "^":
            self.place += 1
            tree: Tree = Call("exp", self.exponent())
        else:
            tree = base = self.marked(self.primary())
            if self.kind() == "^":
                tree = self.raised(base)
            if isinstance(base, Symbol) and base.name in self.vocabulary.varying:
                self.skip_time()  # of x^2(t) and dx/dt(t)
        self.depth -= 1
        return tree

    def raised(self, base: Tree) -> Tree:
        start, exponent = self.place, self.exponent()
        if self.vocabulary.raised_orders and type(base) is Symbol and type(exponent) is Number:
            is_order = exponent.text.isdigit() and float(exponent.text) <= LIMITS["primes"]
            bracketed = any(token.kind == "(" for token in self.tokens[start : self.place])
            if is_order and bracketed and not base.order and base.name in self.vocabulary.varying:
                return _symbol(base.name, int(exponent.text))
        return Power(base, exponent)

    def plain_factor(self, token: Token) -> Tree | None:
        """A short cut for the commonest factors."""
        if token.kind == "number":
            return Number(token.text)
        if token.kind != "name" or token.order > 2:
            return None
        if token.order and token.text not in self.vocabulary.varying:
            return None
        return _symbol(token.text, token.order)

    def exponent(self) -> Tree:
        self.place += 1
        negative = self.minus_signs() % 2
        first = self.kind()
        factors = [self.power()]
        while first not in BRACKETS and self.glued(VALUE_STARTS) and self.rival("in the exponent"):
            factors.append(self.power())
        tree = multiply(factors)
        below = self.kind(1) if first not in BRACKETS and self.glued(frozenset("/")) else "end"
        halves = isinstance(tree, Number) and below == "number"  # x^1/2
        decays = not isinstance(tree, Number) and below in VALUE_STARTS  # e^-t/tau
        if (halves or decays) and self.rival("in the exponent"):
            self.place += 1
            tree = Quotient(tree, self.primary())
        return Negative(tree) if negative else tree

    def marked(self, tree: Tree) -> Tree:
        """The tree with the primes and the degree sign that follow it."""
        primes = 0
        while self.kind() == "'":
            primes += 1
            if primes + (tree.order if isinstance(tree, Symbol) else 0) > LIMITS["primes"]:
                raise self.refusal("primes")
            tree = self.primed(tree)
            self.place += 1
        in_words = self.kind() == "constant" and self.tokens[self.place].text == "deg"
        if self.kind() == "°" or in_words:
            self.place += 1
            return Product((tree, DEGREE))
        return tree

    def primed(self, tree: Tree) -> Tree:
        if isinstance(tree, Symbol) and tree.name in self.vocabulary.varying:
            return Symbol(tree.name, tree.order + 1)
        if isinstance(tree, Symbol | Constant | Number):
            raise self.refusal("constant", tree.text if isinstance(tree, Number) else tree.name)
        return Derivative(tree)

    def primary(self) -> Tree:
        kind = self.kind()
        if kind == "name":
            return self.name()
        if kind == "number":
            return Number(self.take().text)
        if kind in BRACKETS:
            return self.bracket()
        if kind == "function":
            return self.call()
        if kind == "constant":
            return Constant(self.take().text)
        if kind == "euler":
            self.place += 1
            return Call("exp", ONE)
        if kind == "rate":
            return self.rate()
        if kind == "∠" and self.tokens[self.place].text == "cis":
            return self.polar()
        raise self.unexpected()

    def name(self) -> Tree:
        token = self.tokens[self.place]
        varies = token.text in self.vocabulary.varying
        if token.order and not varies:
            raise self.refusal("constant", token.text)
        if token.order > LIMITS["primes"]:
            raise self.refusal("primes")
        if self.kind(1) == "(" and self.kind(3) == ")":
            inside = self.tokens[self.place + 2]
            if varies and inside.kind == "number":
                raise self.refusal("instant", token.text)
            if inside.text == "s" and "s" not in (token.text, *self.vocabulary.varying):
                # V(s) is the transform of a variable, but the product of a constant and s.
                self.place += 3 * (varies != self.rival(TRANSFORM + token.text))
            elif varies and inside.text == "t":
                self.place += 3
        self.place += 1
        return Symbol(token.text, token.order)

    def bracket(self) -> Tree:
        closing = self.partners[self.place]
        tree = self.between(self.place + 1, closing)
        self.place = closing + 1
        return tree

    def rate(self) -> Tree:
        order = self.take().order
        tree = self.bracket() if self.kind() in BRACKETS else self.power()
        for _ in range(order):
            tree = Parser.primed(self, tree)  # which never transposes
        return tree

    def call(self) -> Tree:
        start = self.place
        function, exponent = self.take().text, None
        if self.kind() == "^":
            self.place += 1
            negative = self.minus_signs() % 2
            if self.kind() != "number" and self.kind() not in BRACKETS:
                raise self.unexpected()
            exponent = Negative(self.primary()) if negative else self.primary()
        if exponent == Negative(ONE) and function in INVERSES:
            function, exponent = INVERSES[function], None
        if self.kind() not in VALUE_STARTS:
            raise self.source.refusal(self.tokens[start].at, "argument", function)
        in_brackets = self.kind() in ("(", "[", "{")
        if self.glued(frozenset(["number"])) and self.kind(1) == "(" and function != "sqrt":
            raise self.refusal("glued", function)
        call = self.applied(function, self.tokens[start], in_brackets)
        return Power(call, exponent) if exponent else call

    def applied(self, function: str, head: Token, in_brackets: bool) -> Tree:
        plain = OF_DEGREES.get(function) or IN_DEGREES.get(function, function)
        counts = ARGUMENTS.get(plain, [1])
        first, *others = self.arguments(plain) if in_brackets else [self.bare_argument()]
        if len(others) + 1 not in counts:
            raise self.source.refusal(head.at, "arguments", function, _COUNTS[len(counts)])
        if function in OF_DEGREES:
            literal = has_symbols(first) and self.source.takes_rival(head.at, "degrees")
            first = Product((first, DEGREE)) if literal else numbers_as_degrees(first)
        elif function in CIRCULAR and _is_bare(first):
            in_degrees = self.source.takes_rival(head.at, "degrees")
            first = Product((first, DEGREE)) if in_degrees else first
        call = call_tree(plain, [first, *others])
        if function in IN_DEGREES and not self.source.takes_rival(head.at, "degrees"):
            return Quotient(call, DEGREE)
        return call

    def arguments(self, function: str) -> list[Tree]:
        if function not in ARGUMENTS:
            return [self.bracket()]
        closing, place, cuts = self.partners[self.place], self.place + 1, [self.place]
        while place < closing:
            before, token, after = self.tokens[place - 1 : place + 2]
            decimal = before.kind == "number" == after.kind and not after.spaced  # ln(2,5)
            if token.kind == "," and (function != "ln" or not decimal or after.text == "10"):
                cuts.append(place)
            place = max(place, self.partners.get(place, place)) + 1
        if not cuts[1:]:
            return [self.bracket()]
        trees = [self.between(left + 1, right) for left, right in pairwise([*cuts, closing])]
        self.place = closing + 1
        return trees

    def polar(self) -> Tree:
        """The factor exp(i angle) that `∠ angle` stands for. A bare number is in degrees."""
        head = self.take()
        negative, in_brackets = self.minus_signs() % 2, self.kind() in ("(", "[", "{")
        if self.kind() not in VALUE_STARTS:
            raise self.source.refusal(head.at, "argument", head.text)
        if self.kind() == "number" and self.kind(1) not in ("constant", "°"):
            angle = self.primary()
        else:
            angle = self.marked(self.bracket()) if in_brackets else self.bare_argument()
        divided = self.kind() == "/" and self.kind(1) == "number" and self.kind(2) != "∠"
        if divided and Constant("pi") in walk(angle):
            self.place += 1
            angle = Quotient(angle, self.primary())
        if _is_bare(angle) and in_brackets == self.source.takes_rival(head.at, "degrees"):
            angle = Product((angle, DEGREE))
        unit = Constant(imaginary_letter(self.vocabulary.names))
        exponent = Product((unit, angle))
        return Call("exp", Negative(exponent) if negative else exponent)

    def bare_argument(self) -> Tree:
        """A function's argument without brackets: a number, one name or fraction, and a t."""
        factors = []
        if self.kind() == "number":
            factors.append(self.marked(self.primary()))
        in_degrees = bool(factors) and isinstance(factors[0], Product)
        if not factors:
            factors.append(self.power() if self.kind() in ("function", "euler") else self.bare())
        elif self.kind() in ("name", "constant", "⟦") and not in_degrees:
            factors += [] if self.rival("short argument") else [self.bare()]
        if self.kind() == "name" and self.tokens[self.place].text == "t" and not in_degrees:
            factors.append(self.bare())
        while self.kind() in VALUE_STARTS and self.rival("long argument"):
            factors.append(self.juxtaposed())
        if self.kind() == "/" and self.rival("long argument"):
            self.place += 1
            return Quotient(multiply(factors), self.denominator(ONE))
        return multiply(factors)

    def bare(self) -> Tree:
        if self.kind() == "rate":
            raise self.unexpected()
        tree = self.marked(self.primary())
        if self.kind() == "^" and self.rival(TOSS_UP):  # sin θ^2
            return Power(tree, self.exponent())
        return tree
