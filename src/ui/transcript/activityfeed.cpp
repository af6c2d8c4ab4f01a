#include "ui/transcript/activityfeed.h"

#include "base/text.h"
#include "ui/link/conversationstore.h"
#include "ui/transcript/transcriptrow.h"

namespace cere::ui {
namespace {

constexpr qsizetype outputLimit = 12'000;

RowModel::Row stepRow(const protocol::Message& step, bool unfolded) {
    const bool isSubagent = step.role == protocol::Role::Subagent;
    const auto summary = step.text.left(300).simplified();
    const auto whole = summary == step.text ? step.detail : step.text + "\n\n"_L1 + step.detail;
    return {step.id,
            isSubagent,
            text::revealHidden(summary),
            isSubagent && !unfolded ? text::withoutControls(step.detail.left(300)).simplified() : QString{},
            json::nameOf(step.state),
            stateLabel(step.state),
            unfolded,
            unfolded ? text::withoutControls(text::abridged(whole, outputLimit)).trimmed() : QString{}};
}

} // namespace

ActivityFeed::ActivityFeed(const MessageWindow& window)
    : m_window(window),
      m_steps({"message", "subagent", "summary", "progress", "status", "statusLabel", "unfolded", "output"},
              this) {
    connect(this, &ActivityFeed::openChanged, this, &ActivityFeed::rebuild);
    connect(&window, &MessageWindow::replaced, this, &ActivityFeed::rebuild);
    connect(&window, &MessageWindow::extended, this, &ActivityFeed::rebuild);
    connect(&window, &MessageWindow::messageChanged, this, [this](qint64 id) {
        if (const auto found = m_window.messages().find(id);
            found != m_window.messages().end() && isStep(found->second.role))
            rebuild();
    });
}

void ActivityFeed::toggle(qint64 message) {
    if (!m_unfolded.remove(message))
        m_unfolded.insert(message);
    rebuild();
}

void ActivityFeed::reveal(qint64 message) {
    m_unfolded.insert(message);
    m_open = true;
    emit openChanged();
    emit revealed(static_cast<int>(std::ranges::count_if(m_window.messages(), [&](const auto& entry) {
        return entry.first < message && isStep(entry.second.role);
    })));
}

void ActivityFeed::rebuild() {
    QList<RowModel::Row> rows;
    int agents = 0;
    int tools = 0;
    m_count = 0;
    for (const auto& [id, message] : m_window.messages()) {
        if (!isStep(message.role))
            continue;
        ++m_count;
        if (message.state == protocol::State::Working)
            ++(message.role == protocol::Role::Subagent ? agents : tools);
        if (m_open)
            rows.append(stepRow(message, m_unfolded.contains(id)));
    }
    QStringList running;
    if (agents > 0)
        running.append(agents == 1 ? tr("1 agent") : tr("%1 agents").arg(agents));
    if (tools > 0)
        running.append(tools == 1 ? tr("1 tool") : tr("%1 tools").arg(tools));
    m_running = running.isEmpty() ? QString{} : tr("%1 running").arg(running.join(", "_L1));
    m_steps.assign(rows);
    emit changed();
}

} // namespace cere::ui
