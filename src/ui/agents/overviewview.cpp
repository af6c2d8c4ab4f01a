#include "ui/agents/overviewview.h"

#include "base/paths.h"

namespace cere::ui {
namespace {

using protocol::OverviewEntry;

QString toneOf(const OverviewEntry& entry) {
    if (entry.state == protocol::State::Waiting)
        return u"warning"_s;
    if (entry.state == protocol::State::Working)
        return u"accent"_s;
    if (entry.hasFailed())
        return u"danger"_s;
    return entry.unread ? u"success"_s : u"textMuted"_s;
}

} // namespace

OverviewView::OverviewView(BrokerLink& link, ChatSession& chat, QObject* parent)
    : QObject(parent),
      m_link(link),
      m_chat(chat),
      m_rows({"entryId", "heading", "title", "note", "terminal", "status", "tone", "age"}, this) {
    link.client().on(protocol::overviewChanged, this, [this](const protocol::Tally&) { load(); });
    connect(&link, &BrokerLink::synchronised, this, &OverviewView::load);
    load();
}

void OverviewView::load() {
    m_link.client().call(protocol::getOverview, {}, this, [this](const Result<protocol::Overview>& overview) {
        m_overview = overview.value_or(protocol::Overview{});
        arrange();
        emit changed();
    });
}

RowModel::Row OverviewView::rowOf(const OverviewEntry& entry, const QString& heading, bool ended) const {
    const auto name = m_chat.providers().find(entry.provider).name;
    QStringList note{entry.terminal ? tr("%1 in a terminal").arg(name) : name,
                     ended ? paths::abbreviateHome(entry.project) : entry.branch};
    note.removeAll(QString{});
    return {entry.id,
            heading,
            titleOf(entry.title),
            note.join(u" · "_s),
            entry.terminal,
            ended ? tr("Take over") : protocol::stateWord(entry),
            toneOf(entry),
            protocol::ageText(entry.since)};
}

void OverviewView::arrange() {
    QStringList projects;
    QHash<QString, QList<RowModel::Row>> byProject;
    for (const auto& entry : std::as_const(m_overview.entries)) {
        auto& rows = byProject[entry.project];
        if (rows.isEmpty())
            projects.append(entry.project);
        const auto heading =
            entry.project.isEmpty() ? tr("No project") : paths::abbreviateHome(entry.project);
        rows.append(rowOf(entry, rows.isEmpty() ? heading : QString{}, false));
    }
    QList<RowModel::Row> rows;
    for (const auto& project : std::as_const(projects))
        rows += byProject[project];
    for (auto heading = tr("Terminals that have ended"); const auto& entry : std::as_const(m_overview.ended))
        rows.append(rowOf(entry, std::exchange(heading, {}), true));
    m_rows.assign(rows);
}

void OverviewView::choose(const QString& id) {
    const auto entry = std::ranges::find(m_overview.entries, id, &OverviewEntry::id);
    if (entry == m_overview.entries.end())
        takeOver(id, false);
    else if (!entry->terminal)
        m_chat.open(id);
    else
        m_link.client().call(protocol::focusTerminal, {.terminal = id}, this,
                             [this](const Result<rpc::Nothing>& focused) {
                                 report(focused ? QString{} : focused.error().message);
                             });
}

void OverviewView::takeOver(const QString& id, bool trusted) {
    m_link.client().call(protocol::takeOverTerminal, {.terminal = id, .trust = trusted}, this,
                         [this, id](const Result<protocol::ConversationRef>& made) {
                             if (made)
                                 m_chat.open(made->conversation);
                             else
                                 report(made.error().message,
                                        made.error().code == ErrorCode::NeedsTrust ? id : QString{});
                         });
}

void OverviewView::report(const QString& problem, const QString& untrusted) {
    m_problem = problem;
    m_untrusted = untrusted;
    emit changed();
}

} // namespace cere::ui
