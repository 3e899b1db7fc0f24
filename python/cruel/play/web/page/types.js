/**
 * What the server sends. A card is its notation, as "TS", and so is a move: "5S-6S", "5S-F" or "R".
 *
 * @typedef {{key: string, label: string, command: string, shown: string}} Button
 * @typedef {{text: string, tone: string, ways: Button[]}} Message
 * @typedef {{piles: string[][], row: string[], rising: string[], movable: string[]}} Outlook
 * @typedef {{moves: number, at: number, last_winnable: ?number, first_lost: ?number}} Timeline
 *
 * @typedef {object} View
 * @property {"game" | "waiting" | "review" | "watch" | "lesson" | "puzzle" | "editor"} mode
 * @property {string} title
 * @property {string} rules
 * @property {string} tag
 * @property {string[][]} piles
 * @property {string[]} foundations
 * @property {string[]} row
 * @property {string[]} moves
 * @property {?string} offer
 * @property {?string} last
 * @property {Record<string, string>} marks
 * @property {Button[]} buttons
 * @property {Message} message
 * @property {Message[]} notes
 * @property {{label: string, value: string, tone: string}[]} counts
 * @property {boolean} has_redeal
 * @property {boolean} by_colour
 * @property {boolean} shows_preview
 * @property {Record<string, Outlook>} outlooks
 * @property {?Timeline} timeline
 * @property {string[]} victory
 * @property {string[]} unused
 * @property {?number} filling
 * @property {number} scene
 * @property {number} serial
 *
 * @typedef {{look: string, face: string, four_colours: boolean, animation: boolean, mark_movable: boolean}} Settings
 * @typedef {{view: View, settings: Settings, notices: string[]}} State
 *
 * @typedef {[string[][], string[][]]} Picture
 * @typedef {{label: string, command: string, key: string, detail: string, picture: ?Picture}} Action
 * @typedef {{label: string, commands: Record<string, string>, value: string}} Choice
 *
 * @typedef {object} Statistics
 * @property {string} rules
 * @property {number} played
 * @property {number} won
 * @property {number} assisted_wins
 * @property {number} streak
 * @property {number} best_streak
 * @property {number} at_par
 * @property {?string} best_time
 * @property {?number} fewest_moves
 * @property {Record<string, {played: number, won: number}>} by_difficulty
 * @property {boolean[]} wins
 *
 * @typedef {{title: string} & (
 *   {kind: "menu", rows: (Action | Choice | null)[]} |
 *   {kind: "question", example: string, command: string} |
 *   {kind: "copy", lines: string[]} |
 *   {kind: "help", lines: string[], picture: Picture} |
 *   {kind: "statistics", lines: string[], sets: Statistics[]})} Dialog
 * @typedef {{id: ?number, done?: boolean, dialog?: Dialog, error?: string}} Reply
 */
export {};
