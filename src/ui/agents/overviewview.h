#pragma once

#include "protocol/overview.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

/// Every live conversation and linked terminal, by project, with the most urgent project first.
class OverviewView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
    Q_PROPERTY(bool asksTrust READ asksTrust NOTIFY changed)
public:
    OverviewView(BrokerLink& link, ChatSession& chat, QObject* parent);

    RowModel* rows() { return &m_rows; }
    QString summary() const { return protocol::tallyText(m_overview.tally); }
    bool asksTrust() const { return !m_untrusted.isEmpty(); }

    /// Opens a conversation, focuses a terminal, or takes over one that has ended.
    Q_INVOKABLE void choose(const QString& id);
    Q_INVOKABLE void trust() { takeOver(m_untrusted, true); }
    /// Brings the times up to date.
    Q_INVOKABLE void arrange();

signals:
    void changed();

private:
    void load();
    void takeOver(const QString& id, bool trusted);
    void report(const QString& problem, const QString& untrusted = {});
    RowModel::Row rowOf(const protocol::OverviewEntry& entry, const QString& heading, bool ended) const;

    BrokerLink& m_link;
    ChatSession& m_chat;
    RowModel m_rows;
    protocol::Overview m_overview;
    QString m_problem;
    QString m_untrusted;
};

} // namespace cere::ui
