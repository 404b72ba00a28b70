"""The book's distances, which are centimetres on a table, in the metres that they stand for."""


def in_metres(cm: int) -> str:
    return f"{cm // 2:,}{'.5' * (cm % 2)} m"
