#pragma once

#include "protocol/phones.h"
#include "ui/link/extensions.h"
#include "ui/link/keyentry.h"
#include "ui/link/rowmodel.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// Settings > Cere Mobile: the gateway, pairing, and the grants and actions of one chosen phone.
class PhonesView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(QString url READ url NOTIFY changed)
    Q_PROPERTY(QString fingerprint READ fingerprint NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY changed)
    Q_PROPERTY(QVariantList addresses READ addresses NOTIFY changed)
    Q_PROPERTY(QStringList code READ code NOTIFY changed)
    Q_PROPERTY(QString offerUrl READ offerUrl NOTIFY changed)
    Q_PROPERTY(QString claimName READ claimName NOTIFY changed)
    Q_PROPERTY(QString claimWords READ claimWords NOTIFY changed)
    Q_PROPERTY(cere::ui::RowModel* phones READ phones CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* grants READ grants CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* actions READ actions CONSTANT)
    Q_PROPERTY(QString chosen READ chosen NOTIFY changed)
    Q_PROPERTY(QVariantList rights READ rights CONSTANT)
    Q_PROPERTY(QVariantList projects READ projects NOTIFY changed)
    Q_PROPERTY(bool alerts READ alerts NOTIFY changed)
    Q_PROPERTY(bool alertSent MEMBER m_alertSent NOTIFY changed)
    Q_PROPERTY(bool hasAlertKey READ hasAlertKey NOTIFY changed)
    Q_PROPERTY(cere::ui::KeyEntry* alertKey READ alertKey CONSTANT)
public:
    PhonesView(BrokerLink& link, const SettingStore& settings, QObject* parent);

    QString url() const { return m_status.urls.value(0); }
    QString fingerprint() const { return m_status.fingerprint; }
    QString problem() const { return m_status.problem; }
    /// This computer's that are not chosen yet.
    QVariantList addresses() const;
    QStringList code() const { return isOffering() ? m_offer.code : QStringList{}; }
    QString offerUrl() const { return isOffering() ? m_offer.url : QString{}; }
    QString claimName() const { return claim().name; }
    QString claimWords() const { return claim().words; }
    RowModel* phones() { return &m_phones; }
    RowModel* grants() { return &m_grants; }
    RowModel* actions() { return &m_actions; }
    QString chosen() const { return chosenPhone().id; }
    static QVariantList rights();
    /// Those that the chosen phone has no grant in.
    QVariantList projects() const;
    bool alerts() const;
    bool hasAlertKey() const { return m_status.hasAlertKey; }
    KeyEntry* alertKey() { return &m_alertKey; }

    Q_INVOKABLE void listenOn(const QString& address);
    Q_INVOKABLE void offer();
    Q_INVOKABLE void cancel();
    Q_INVOKABLE void confirm();
    Q_INVOKABLE void choose(const QString& phone);
    Q_INVOKABLE void revoke(const QString& phone);
    Q_INVOKABLE void grant(const QString& project, const QStringList& rights);
    Q_INVOKABLE void toggle(const QString& project, const QStringList& held, const QString& right);
    Q_INVOKABLE void testAlert();

signals:
    void changed();

private:
    template <class Params, class Reply>
    void request(rpc::Method<Params, Reply> method, std::type_identity_t<Params> params = {},
                 std::type_identity_t<std::function<void(const Reply&)>> then = {});
    void load();
    void show(const protocol::GatewayStatus& status);
    void showChosen();
    bool isOffering() const { return m_offer.expiresAt == m_status.offerExpiresAt; }
    protocol::PairingClaim claim() const { return m_status.claim.value_or(protocol::PairingClaim{}); }
    protocol::Phone chosenPhone() const;

    BrokerLink& m_link;
    const SettingStore& m_settings;
    protocol::GatewayStatus m_status;
    protocol::PairingOffer m_offer;
    QString m_chosen;
    QStringList m_projects;
    QString m_error;
    bool m_alertSent = false;
    KeyEntry m_alertKey;
    RowModel m_phones{{"phoneId", "name", "standing", "connected"}, this};
    RowModel m_grants{{"project", "place", "lapse", "held"}, this};
    RowModel m_actions{{"key", "what", "circumstances"}, this};
};

void mountPhones(Extensions& extensions, BrokerLink& link, const SettingStore& settings);

} // namespace cere::ui
