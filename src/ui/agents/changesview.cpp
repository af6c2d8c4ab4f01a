#include "ui/agents/changesview.h"

#include "base/text.h"

namespace cere::ui {

ChangesView::ChangesView(BrokerLink& link, ChatSession& chat, QObject* parent)
    : QObject(parent), m_link(link), m_chat(chat), m_files({"path", "name", "note", "counts", "kind"}, this) {
    const auto follow = [this] {
        const bool turned = std::exchange(m_busy, m_chat.isBusy()) != m_chat.isBusy();
        if (std::exchange(m_conversation, m_chat.conversationId()) != m_chat.conversationId() || turned)
            load({});
    };
    connect(&chat, &ChatSession::changed, this, follow);
    follow();
}

void ChangesView::load(std::optional<qint64> step, bool previews) {
    if (m_conversation.isEmpty()) {
        show(protocol::Changes{}, false);
        return;
    }
    m_link.client().call(
        protocol::getChanges, {.conversation = m_conversation, .step = step}, this,
        [this, previews](const Result<protocol::Changes>& changes) { show(changes, previews); });
}

void ChangesView::show(const Result<protocol::Changes>& changes, bool previews) {
    m_failure = changes ? QString{} : changes.error().message;
    m_previews = previews && changes;
    m_changes = changes.value_or(m_changes);
    QList<RowModel::Row> rows;
    for (const auto& file : std::as_const(m_changes.files))
        rows.append(RowModel::Row{file.path, text::revealHidden(file.path).replace(u'\n', u'↵'),
                                  file.obstacle, u"+%1 −%2"_s.arg(file.added).arg(file.removed),
                                  QString{json::nameOf(file.kind)}});
    m_files.assign(rows);
    emit changed();
    const bool stays =
        std::ranges::find(m_changes.files, m_path, &protocol::ChangedFile::path) != m_changes.files.end();
    choose(stays ? m_path : m_changes.files.value(0).path);
}

void ChangesView::choose(const QString& path) {
    constexpr qsizetype lineLimit = 2000;
    m_path = path;
    m_lines.clear();
    emit diffChanged();
    if (path.isEmpty())
        return;
    m_link.client().call(
        protocol::getDiff, {.conversation = m_conversation, .step = m_changes.step, .path = path}, this,
        [this, path](const Result<QString>& diff) {
            if (path != m_path)
                return;
            auto hunks = diff ? *diff : diff.error().message;
            m_lines = hunks.replace("\r\n"_L1, "\n"_L1).split(u'\n', Qt::SkipEmptyParts);
            for (auto& line : m_lines)
                line = text::revealHidden(text::elided(line, lineLimit)).replace(u'\t', "    "_L1);
            emit diffChanged();
        });
}

void ChangesView::move(int steps) {
    load(m_changes.steps.value(m_changes.steps.indexOf(m_changes.step) + steps, m_changes.step));
}

void ChangesView::offerUndo(bool offered) {
    load(m_changes.step, offered);
}

void ChangesView::undo() {
    m_link.client().call(protocol::undoChanges,
                         {.conversation = m_conversation,
                          .step = m_changes.step,
                          .partly = restorable() < m_changes.files.size()},
                         this, [this](const Result<protocol::Changes>& changes) { show(changes, false); });
}

qsizetype ChangesView::restorable() const {
    return std::ranges::count_if(m_changes.files, &QString::isEmpty, &protocol::ChangedFile::obstacle);
}

QString ChangesView::heading() const {
    if (m_changes.step == 0)
        return tr("No checkpoints");
    return (m_changes.undoes == 0 ? tr("Turn, %1") : tr("Undo, %1")).arg(shortTime(m_changes.time));
}

QString ChangesView::problem() const {
    if (!m_failure.isEmpty())
        return m_failure;
    return m_changes.files.isEmpty() ? m_changes.problem : m_changes.obstacle;
}

QString ChangesView::preview() const {
    if (!m_previews || !canUndo())
        return {};
    return restorable() == m_changes.files.size()
               ? tr("Put the files above back as they were? You can take that back too.")
               : tr("Put %1 of these %2 files back as they were? Those with a note stay as they are.")
                     .arg(restorable())
                     .arg(m_changes.files.size());
}

} // namespace cere::ui
