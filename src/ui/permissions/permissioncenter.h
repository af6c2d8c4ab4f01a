#pragma once

#include "protocol/settingspec.h"
#include "ui/link/providerstore.h"
#include "ui/link/settingstore.h"
#include "ui/permissions/authoritystore.h"

namespace cere::ui {

/// The Permissions page: what one conversation may do, and everything that the user has given out.
class PermissionCenter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(QVariantList conversationOptions READ conversationOptions NOTIFY changed)
    Q_PROPERTY(QString conversationId READ conversationId WRITE select NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    /// Empty for a conversation that has none.
    Q_PROPERTY(QString project READ project NOTIFY changed)
    Q_PROPERTY(QString providerState READ providerState NOTIFY changed)
    Q_PROPERTY(bool isModel READ isModel NOTIFY changed)
    Q_PROPERTY(bool hasTools READ hasTools NOTIFY changed)
    Q_PROPERTY(bool paused READ isPaused NOTIFY changed)
    Q_PROPERTY(bool broad READ isBroad NOTIFY changed)
    Q_PROPERTY(QVariantList grantOptions READ grantOptions CONSTANT)
    /// For each card, why its latest action failed.
    Q_PROPERTY(QVariant errors READ errors NOTIFY changed)
    /// For each card, how its latest stop went.
    Q_PROPERTY(QVariant outcomes READ outcomes NOTIFY changed)
    Q_PROPERTY(cere::ui::RowModel* access READ access CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* leases READ leases CONSTANT)
    /// The project's conversations that could join a power session.
    Q_PROPERTY(cere::ui::RowModel* candidates READ candidates CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* grants READ grants CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* guests READ guests CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* actions READ actions CONSTANT)
public:
    struct Sources {
        BrokerLink& link;
        const AuthorityStore& authority;
        const SettingStore& settings;
        const ProviderStore& providers;
    };

    PermissionCenter(const Sources& sources, const QString& conversation, QObject* parent);

    QVariantList conversationOptions() const;
    QString conversationId() const { return selected().id; }
    void select(const QString& id);
    QString title() const;
    QString project() const;
    QString providerState() const;
    bool isModel() const;
    bool hasTools() const { return selected().tools; }
    bool isPaused() const;
    bool isBroad() const;
    static QVariantList grantOptions();
    QVariant errors() const { return m_errors; }
    QVariant outcomes() const { return m_outcomes; }

    RowModel* access() { return &m_access; }
    RowModel* leases() { return &m_leases; }
    RowModel* candidates() { return &m_candidates; }
    RowModel* grants() { return &m_grants; }
    RowModel* guests() { return &m_guests; }
    RowModel* actions() { return &m_actions; }

    Q_INVOKABLE void setPaused(bool paused);
    Q_INVOKABLE void setBroad(bool broad);
    Q_INVOKABLE void setTools(bool tools);
    Q_INVOKABLE void stopProvider();
    Q_INVOKABLE void toggleCandidate(const QString& id);
    Q_INVOKABLE void startPower(bool cli, bool computer, const QString& minutes);
    /// Starts a session's time anew.
    Q_INVOKABLE void renewPower(const QString& id, const QString& minutes);
    Q_INVOKABLE void endPower(const QString& id);
    Q_INVOKABLE void grant(const QString& category, int minutes);
    Q_INVOKABLE void revoke(const QString& id);
    Q_INVOKABLE void expel(const QString& project);
    /// Brings the times that are left up to date.
    Q_INVOKABLE void publishAuthority();

signals:
    void changed();
    void settingsRequested();

private:
    rpc::Client& client() { return m_sources.link.client(); }
    protocol::Conversation selected() const;
    void fetch();
    void fetchAccess();
    void put(const protocol::Conversation& conversation);
    void put(const protocol::ActionRecord& record);
    void publishCandidates();
    void publishActions();
    void requestPower(protocol::PowerParams params, const QString& minutes);
    void set(const settings::Setting<bool>& setting, bool value, const QString& card);
    void setError(const QString& card, const QString& error);
    auto reportTo(const QString& card) {
        return [this, card](const auto& outcome) {
            setError(card, outcome ? QString{} : outcome.error().message);
        };
    }

    Sources m_sources;
    QString m_selected;
    QList<protocol::Conversation> m_conversations;
    QList<protocol::ActionRecord> m_records;
    QStringList m_chosen;
    QVariantMap m_errors;
    QVariantMap m_outcomes;
    RowModel m_access{{"name", "ruling", "level"}, this};
    RowModel m_leases{{"leaseId", "powers", "place", "remaining"}, this};
    RowModel m_candidates{{"candidateId", "title", "note", "chosen", "idle"}, this};
    RowModel m_grants{{"grantId", "category", "place", "remaining"}, this};
    RowModel m_guests{{"project", "place"}, this};
    RowModel m_actions{{"actionId", "summary", "note", "outcome", "level"}, this};
};

} // namespace cere::ui
