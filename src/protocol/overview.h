#pragma once

#include "protocol/conversations.h"

namespace cere::protocol {

/// A conversation or a linked terminal, as the overview shows it.
struct OverviewEntry {
    QString id;
    bool terminal = false;
    QString provider;
    QString title;
    QString project;
    QString branch; ///< Of its worktree, if it has one.
    State state = State::Idle;
    qint64 since = 0;       ///< When it began to work or to wait, or ended.
    bool unread = false;    ///< It has ended a turn since the user last looked.
    bool ownPrompt = false; ///< It waits at a prompt that only its terminal shows.

    bool hasFailed() const {
        return state == State::Failed || state == State::Interrupted || state == State::Incomplete;
    }
    bool operator==(const OverviewEntry&) const = default;
};
BOOST_DESCRIBE_STRUCT(OverviewEntry, (),
                      (id, terminal, provider, title, project, branch, state, since, unread, ownPrompt))

inline constexpr auto overviewTopic = "overview"_L1;

struct Tally {
    qint64 working = 0;
    qint64 waiting = 0;
    qint64 failed = 0; ///< Unread ones only. So with `done`.
    qint64 done = 0;
    qint64 ownPrompts = 0; ///< Those of `waiting` that have no approval in Cere.

    static QString topic() { return overviewTopic; }
};
BOOST_DESCRIBE_STRUCT(Tally, (), (working, waiting, failed, done, ownPrompts))

struct Overview {
    Tally tally;
    QList<OverviewEntry> entries; ///< Most urgent first: waiting, unread, working, then the rest.
    QList<OverviewEntry> ended;   ///< Terminals whose conversation can be taken over, newest first.
};
BOOST_DESCRIBE_STRUCT(Overview, (), (tally, entries, ended))

struct OverviewParams {
    std::optional<bool> watch; ///< Subscribes to `overview.changed`, and to no conversation's events.
};
BOOST_DESCRIBE_STRUCT(OverviewParams, (), (watch))

struct TerminalChoice {
    QString terminal;
    std::optional<bool> trust; ///< For a takeover: as for a new conversation in its project.
};
BOOST_DESCRIBE_STRUCT(TerminalChoice, (), (terminal, trust))

inline constexpr rpc::Method<OverviewParams, Overview> getOverview{
    "overview.get",
    "Gives the linked terminals, and the conversations that are busy or ended in the last day.",
    rpc::phonesRead};
inline constexpr rpc::Method<TerminalChoice> focusTerminal{
    "terminal.focus", "Focuses a linked terminal's window, and its tmux pane if it has one."};
inline constexpr rpc::Method<TerminalChoice, ConversationRef> takeOverTerminal{
    "terminal.takeOver", "Imports the conversation of a linked terminal that has ended."};

inline constexpr rpc::Event<Tally> overviewChanged{"overview.changed",
                                                   "An entry of the overview came, went or changed."};

QString stateWord(const OverviewEntry& entry);
/// The time from `since` to now, in its largest unit.
QString ageText(qint64 since);
/// Such as "1 waiting · 2 working". Empty if all counts are 0.
QString tallyText(const Tally& tally);

} // namespace cere::protocol
