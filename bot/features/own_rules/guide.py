"""The help page that says how to type a rule's effects."""

from bot.ui.markup import bold, small

EFFECTS_GUIDE = (
    bold("Effects, as you type them"),
    "`/rule define` takes effects with commas between them. I answer with how I read them.",
    "• Characteristics: `+1 S`, `+2 Attacks`, `-1 Movement`",
    "• Blows: `+1 to hit`, `reroll misses`, `ignores armour`, `D3 wounds each`",
    "• Saves: `ward 5+`, `+1 armour save`, `-1 to be hit`",
    "• Fights: `+1 combat result`, `D3 impact hits`, `strikes first`",
    "• Tests: `immune to panic`, `reroll break tests`, `+1 to rally tests`",
    "• A rule that I know: `causes fear`, `stubborn`, `killing blow`",
    "• An attack: `attack: D6 S4 flaming, range 12`",
    "• Magic: `magic resistance 1`, `+1 power dice`, `+1 dispel dice`",
    "• A spell: `spell 7+: 2D6 S4, range 24`, `spell 6+: friend gets +1 S this turn`, "
    "`spell 8+: declared`, `bound spell 4: declared`",
    "After an effect, a condition: `when charging`, `in the first round`, `in a fight`, "
    "`when shooting`, `against shooting`, `against undead`, `within 12 of the general`.",
    "Before effects that are not the model's own: `mount:`, `unit:` or `friends within 6:`.",
    "For the whole rule: `once a turn`, `once a battle`, or `no effect`.",
    small("`/rule list` shows the rules in your armies."),
)
