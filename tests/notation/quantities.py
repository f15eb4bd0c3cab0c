from dashpot.notation.quantities import quantity_of
from dashpot.notation.spelling import passage_of


def parse_quantity(text):
    return quantity_of(passage_of(text))
