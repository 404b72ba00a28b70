"""What to tell someone who attaches one of GCS's files to a command that does not take it."""

_SHEET = "save the character sheet, and attach that .gcs file to /character import."
_LIBRARY = "A GM adds it with /homebrew upload, in a channel that plays GURPS."
_UNREAD = "Only skill (.skl) and equipment (.eqp) libraries are read."

FILE_ADVICE = {
    ".gcs": "That is a GCS character sheet. Attach it to /character import.",
    ".gct": f"That is a GCS template, not a character. Apply it to a sheet in GCS, {_SHEET}",
    ".xml": f"That is an XML file, which is not read. If it is from GCS, open it there, {_SHEET}",
    ".skl": f"That is a GCS skill library. {_LIBRARY}",
    ".eqp": f"That is a GCS equipment library. {_LIBRARY}",
    **{
        suffix: f"That is a GCS library of {what}. {_UNREAD} Add its rows to a sheet, {_SHEET}"
        for suffix, what in {
            ".adq": "traits",
            ".spl": "spells",
            ".adm": "trait modifiers",
            ".eqm": "equipment modifiers",
        }.items()
    },
    **dict.fromkeys(
        (".gca4", ".gca5"),
        "That is a GURPS Character Assistant file, which cannot be read. Attach a .gcs file from "
        "GURPS Character Sheet, or a YAML file such as /character export writes.",
    ),
}
