"""Markdown tables of figures, which note each target that is missed."""

missed = []


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def judged(name, figure, most, form="{:.1f}×"):
    """The figure as a cell, in bold if it is over the target."""
    cell = form.format(figure)
    if most is None or figure <= most:
        return cell
    missed.append(name)
    return f"**{cell}**"


def finish():
    """Say what was missed, and return the exit status."""
    print(f"\nMissed: {'; '.join(dict.fromkeys(missed))}" if missed else "\nEvery target is met.")
    return int(bool(missed))
