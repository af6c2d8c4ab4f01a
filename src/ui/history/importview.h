#pragma once

#include "protocol/history.h"
#include "ui/link/providerstore.h"

namespace cere::ui {

/// An agent's past conversations, and the one that the user is about to take over.
class ImportView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(QVariantList agents READ agents CONSTANT)
    Q_PROPERTY(QString agent MEMBER m_agent NOTIFY changed)
    Q_PROPERTY(QString agentName READ agentName NOTIFY changed)
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(bool busy MEMBER m_busy NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
    Q_PROPERTY(QString chosenId READ chosenId NOTIFY chosenChanged)
    Q_PROPERTY(QString chosenTitle READ chosenTitle NOTIFY chosenChanged)
    Q_PROPERTY(QString chosenProject READ chosenProject NOTIFY chosenChanged)
public:
    ImportView(BrokerLink& link, const ProviderStore& providers, QObject* parent);

    /// Each has a `value` and a `label`.
    QVariantList agents() const;
    QString agentName() const { return m_providers.find(m_agent).name; }
    RowModel* rows() { return &m_rows; }
    QString chosenId() const { return m_chosen.id; }
    QString chosenTitle() const { return m_chosen.title; }
    QString chosenProject() const;

    Q_INVOKABLE void show(const QString& agent);
    Q_INVOKABLE void filter(const QString& words);
    /// One that Cere already has is opened instead. An empty `id` chooses none.
    Q_INVOKABLE void choose(const QString& id);
    /// The user has confirmed that the chosen one has stopped, and trusts its project.
    Q_INVOKABLE void takeOver();

signals:
    void changed();
    void chosenChanged();
    void conversationReady(const QString& conversation);

private:
    void setBusy(bool busy, const QString& problem = {});

    BrokerLink& m_link;
    const ProviderStore& m_providers;
    RowModel m_rows;
    QList<protocol::PastConversation> m_past;
    protocol::PastConversation m_chosen;
    QString m_agent;
    QString m_words;
    QString m_problem;
    bool m_busy = false;
};

} // namespace cere::ui
