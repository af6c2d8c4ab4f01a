#pragma once

#include "protocol/drafts.h"
#include "ui/link/brokerlink.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// The open conversation's queued messages.
class QueueView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(cere::ui::RowModel* messages READ messages CONSTANT)
    Q_PROPERTY(bool held READ isHeld NOTIFY changed)
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
public:
    explicit QueueView(BrokerLink& link);

    void open(const QString& conversation);
    RowModel* messages() { return &m_rows; }
    bool isHeld() const { return m_queue.held; }
    /// Whether a new message must wait its turn behind these.
    bool isMoving() const { return !m_queue.held && !m_queue.messages.isEmpty(); }
    QString summary() const;

    Q_INVOKABLE void hold(bool held);
    /// Nothing is sent while a message is being edited.
    Q_INVOKABLE void beginEditing();
    Q_INVOKABLE void endEditing();
    Q_INVOKABLE void edit(qint64 id, const QString& text);
    Q_INVOKABLE void remove(qint64 id);

signals:
    void changed();
    void failed(const QString& message);

private:
    void show(const protocol::Queue& queue);
    void change(qint64 id, const std::optional<protocol::MessageText>& text);

    BrokerLink& m_link;
    protocol::Queue m_queue;
    RowModel m_rows;
    bool m_heldForEditing = false;
};

} // namespace cere::ui
