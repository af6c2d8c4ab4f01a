#include "ui/chat/queueview.h"

namespace cere::ui {

QueueView::QueueView(BrokerLink& link) : m_link(link), m_rows({"queuedId", "message", "excerpt"}, this) {
    const auto reload = [this] { open(m_queue.conversation); };
    connect(&link, &BrokerLink::synchronised, this, reload);
    link.client().on(protocol::transcriptRewritten, this, [reload](rpc::Nothing) { reload(); });
    link.client().on(protocol::queueChanged, this, std::bind_front(&QueueView::show, this));
}

void QueueView::open(const QString& conversation) {
    if (conversation != m_queue.conversation) {
        m_queue.conversation = conversation;
        m_heldForEditing = false;
        show({.conversation = conversation});
    }
    if (conversation.isEmpty())
        return;
    m_link.client().call(protocol::getQueue, {.conversation = conversation}, this, [this](const auto& queue) {
        if (queue)
            show(*queue);
    });
}

void QueueView::show(const protocol::Queue& queue) {
    if (queue.conversation != m_queue.conversation)
        return;
    m_queue = queue;
    QList<RowModel::Row> rows;
    for (const auto& message : queue.messages) {
        QStringList parts{message.text.left(200).simplified()};
        for (const auto& attachment : message.attachments)
            parts.append(attachment.name);
        parts.removeAll(QString{});
        rows.append({message.id, message.text, parts.join(u" · "_s)});
    }
    m_rows.assign(rows);
    emit changed();
}

QString QueueView::summary() const {
    const auto count = tr("%1 queued").arg(m_queue.messages.size());
    if (!m_queue.held)
        return count;
    return m_queue.reason.isEmpty() ? tr("%1, on hold").arg(count)
                                    : tr("%1, on hold. %2").arg(count, m_queue.reason);
}

void QueueView::hold(bool held) {
    m_heldForEditing = false;
    m_link.client().call(protocol::holdQueue, {.conversation = m_queue.conversation, .held = held});
}

void QueueView::beginEditing() {
    if (m_queue.held)
        return;
    hold(true);
    m_heldForEditing = true;
}

void QueueView::endEditing() {
    // A reason means that something else has held it since.
    if (std::exchange(m_heldForEditing, false) && m_queue.reason.isEmpty())
        hold(false);
}

void QueueView::change(qint64 id, const std::optional<protocol::MessageText>& text) {
    m_link.client().call(protocol::editQueued, {.conversation = m_queue.conversation, .id = id, .text = text},
                         this, [this](const auto& outcome) {
                             if (!outcome)
                                 emit failed(outcome.error().message);
                         });
}

void QueueView::edit(qint64 id, const QString& text) {
    change(id, protocol::MessageText{text});
}

void QueueView::remove(qint64 id) {
    change(id, std::nullopt);
}

} // namespace cere::ui
