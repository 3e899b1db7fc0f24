/**
 * The types of what the page and the server say to each other. `messages.py` and the game's core define and
 * explain them. This file has no code: it is here for the type checker.
 */

/**
 * A card is its notation, such as "TS": its rank, and then its suit.
 * @typedef {string} Card
 */

/**
 * @typedef {object} Move
 * @property {string} name Its notation, such as "5S-6S".
 * @property {?Card} card It is null for a redeal.
 * @property {?Card} target The card that it goes onto. It is null for a move to a foundation.
 * @property {string} spoken Such as "5S on 6S".
 */

/**
 * The page never looks inside a command. It only sends back those that it was given.
 * @typedef {object} Command
 */

/**
 * @typedef {object} Button
 * @property {Command} command
 * @property {string} key
 * @property {string} label
 * @property {"always" | "if there is room" | "never"} shown
 * @property {?boolean} is_on
 */

/** @typedef {{text: string, tone: string, buttons: Button[]}} Message */
/** @typedef {{label: string, value: string, tone: string}} Count */
/** @typedef {{moves: Move[], at: number, last_winnable: ?number, first_lost: ?number}} Timeline */
/** @typedef {{summary: string, records: string[]}} Victory */
/** @typedef {{row: Card[], has_redeal: boolean, builds_by_colour: boolean}} Position */

/**
 * @typedef {object} View
 * @property {"game" | "waiting" | "review" | "replay" | "lesson" | "puzzle" | "editor"} mode
 * @property {string} title
 * @property {string} rules
 * @property {Card[][]} piles
 * @property {Button[]} buttons
 * @property {?Position} position
 * @property {Card[]} foundations
 * @property {Count[]} counts
 * @property {boolean} is_assisted
 * @property {Message[]} notes
 * @property {Move[]} moves
 * @property {?Move} last_move
 * @property {Record<Card, string>} marks
 * @property {boolean} shows_preview
 * @property {?Move} previewed_move
 * @property {Move[]} held_moves
 * @property {?number} cursor
 * @property {?Timeline} timeline
 * @property {?Victory} victory
 * @property {?{unused: Card[], pile: number}} editor
 * @property {number} activity_number
 * @property {number} position_number
 */

/**
 * What a redeal would give, now or after a move.
 * @typedef {object} RowPreview
 * @property {{piles: Card[][], rising: Card[], movable: Card[]}} preview `rising` has the cards that would
 *   come up.
 * @property {Card[]} row All the cards, in the order in which the redeal gathers them.
 * @property {Record<Card, string>} marks
 * @property {Card[]} spoilt The cards that the move would spoil.
 * @property {?Message} caption One line that says what the move does, or that pile 1 is in danger.
 */

/**
 * @typedef {object} Settings
 * @property {string} look
 * @property {string} face
 * @property {boolean} four_colours
 * @property {boolean} animation
 * @property {boolean} mark_movable
 */

/**
 * @typedef {object} State
 * @property {"State"} type
 * @property {View} view
 * @property {Message} message
 * @property {Move[]} marked_moves
 * @property {?RowPreview} preview_now
 * @property {Record<string, RowPreview>} preview_after
 * @property {Settings} settings
 * @property {string[]} notices
 */

// Dialogs

/** @typedef {{before: Card[][], after: Card[][]}} RedealPicture */

/**
 * @typedef {object} Action
 * @property {"Action"} type
 * @property {string} label
 * @property {?Command} command
 * @property {string} key
 * @property {string} detail
 * @property {?RedealPicture} picture
 */

/**
 * @typedef {object} Choice
 * @property {"Choice"} type
 * @property {string} label
 * @property {Record<string, Command>} options
 * @property {string} value
 * @property {boolean} is_switch
 */

/** @typedef {Action | Choice | {type: "Separator"}} Row */
/** @typedef {{type: "Menu", title: string, rows: Row[], opened_by: Command}} Menu */

/**
 * @typedef {object} Question
 * @property {"Question"} type
 * @property {string} title
 * @property {string} example
 * @property {string} answered_by
 * @property {boolean} wants_position
 */

/** @typedef {{keys: string, help: string}} KeyHelp */

/**
 * @typedef {object} HelpPage
 * @property {"HelpPage"} type
 * @property {string[]} rules_lines
 * @property {RedealPicture} picture
 * @property {KeyHelp[]} table_keys
 * @property {KeyHelp[]} command_keys
 */

/**
 * @typedef {object} Statistics
 * @property {number} played
 * @property {number} won
 * @property {number} assisted_wins
 * @property {number} streak
 * @property {number} best_streak
 * @property {number} at_par
 * @property {?number} fewest_moves
 * @property {Record<string, {played: number, won: number}>} by_difficulty
 */

/** @typedef {{rules: string, total: Statistics, best_time: ?string, wins: boolean[]}} RulesRecord */

/**
 * @typedef {object} TrainingReport
 * @property {string} comparison
 * @property {string} habits_heading
 * @property {string[]} habits
 * @property {string[]} puzzles
 * @property {Button} next_step
 */

/** @typedef {{type: "Charts", records: RulesRecord[], daily: string, training: TrainingReport}} Charts */
/** @typedef {{type: "TextPage", title: string, lines: string[]}} TextPage */
/** @typedef {{type: "PositionPage", lines: string[]}} PositionPage */
/** @typedef {Menu | Question | TextPage | PositionPage | HelpPage | Charts} Dialog */

// Requests and responses

/** @typedef {{type: "OnPile", pile: number, card?: Card} | {type: "OnFoundation", suit: string}} CardSpot */

/**
 * @typedef {CardSpot
 *   | {type: "OnDeck"}
 *   | {type: "OnUnusedCard", card: Card}
 *   | {type: "OnTimeline", moves: number}
 *   | {type: "OnFelt"}} Spot
 */

/**
 * @typedef {{type: "Key", name: string, focus: ?number}
 *   | {type: "Click", spot: Spot, is_second?: boolean}
 *   | {type: "Drop", card: Card, spot: CardSpot}} Gesture
 */

/**
 * @typedef {{type: "DoCommand", command: Command}
 *   | {type: "DoGesture", gesture: Gesture}
 *   | {type: "Answer", answered_by: string, text: string}
 *   | {type: "Bring", content: string}} Request
 */

/**
 * @typedef {object} Response
 * @property {"Response"} type
 * @property {?number} id
 * @property {boolean} is_refused
 * @property {?Dialog} dialog
 * @property {?string} error
 */

export {};
