#pragma once

#include "ui/link/keyentry.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// The broker's providers, with what it last found out about each.
class ProviderStore : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* offered READ offered CONSTANT)
    Q_PROPERTY(QString dormantNames READ dormantNames NOTIFY changed)
    Q_PROPERTY(bool allChecked READ areAllChecked NOTIFY changed)
public:
    explicit ProviderStore(BrokerLink& link);

    /// One provider's row, in a model that is empty while there is no such provider.
    Q_INVOKABLE cere::ui::RowModel* rowOf(const QString& id);
    /// Every row but those of the APIs that have not been set up.
    RowModel* offered() { return &m_offered; }
    const QList<protocol::ProviderInfo>& all() const { return m_all; }
    protocol::ProviderInfo find(const QString& id) const;
    /// The APIs that have not been set up, as a phrase. Empty if there is none.
    QString dormantNames() const;

    /// Whether each that is offered has been checked at least once.
    bool areAllChecked() const;

    /// Leads to the first API that is not ready.
    Q_INVOKABLE void addApi();
    Q_INVOKABLE void check(const QString& id);
    /// Checks those that are not known to be ready. A check launches an agent, so this waits for a page that
    /// shows the answer.
    Q_INVOKABLE void checkUnready();

    /// A provider's models for a picker, after an entry for the default, whose value is empty.
    QVariantList modelOptions(const QString& id) const;

signals:
    void changed();
    /// The user wants the section of Settings in which a provider is set up.
    void setupRequested(const QString& section);

private:
    void publish();
    KeyEntry* keyEntryOf(const QString& id);

    BrokerLink& m_link;
    QList<protocol::ProviderInfo> m_all;
    QHash<QString, RowModel*> m_rowsById;
    RowModel m_offered;
    QHash<QString, KeyEntry*> m_keyEntries;
    bool m_checkOnceConnected = false;
};

/// One entry of a picker.
QVariantMap pickerOption(const QString& value, const QString& label, const QString& note = {});

} // namespace cere::ui
