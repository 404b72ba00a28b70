"""What one person sees of a whole script."""


async def seen_by(table, person, script):
    lines = filter(None, map(str.strip, script.splitlines()))
    return "\n".join([(await table.play(line)).seen_by(person) for line in lines])
