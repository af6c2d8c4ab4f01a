#include "ui/phone/phonesview.h"

#include "base/paths.h"
#include "protocol/library.h"
#include "protocol/phonesettings.h"
#include "ui/link/providerstore.h"

#include <QHostAddress>

namespace cere::ui {
namespace {

constexpr qsizetype actionsShown = 8;

QString lapseOf(qint64 expiresAt) {
    const auto time = QDateTime::fromMSecsSinceEpoch(expiresAt);
    const auto day = QLocale{}.toString(time.date(), u"d MMM yyyy"_s);
    return time < QDateTime::currentDateTime() ? PhonesView::tr("Lapsed on %1").arg(day)
                                               : PhonesView::tr("Until %1").arg(day);
}

} // namespace

PhonesView::PhonesView(BrokerLink& link, const SettingStore& settings, QObject* parent)
    : QObject(parent), m_link(link), m_settings(settings), m_alertKey(link, protocol::ntfyKey, this) {
    link.client().on(protocol::gatewayChanged, this, std::bind_front(&PhonesView::show, this));
    connect(&link, &BrokerLink::synchronised, this, &PhonesView::load);
    connect(&settings, &SettingStore::changed, this, &PhonesView::changed);
    load();
}

template <class Params, class Reply>
void PhonesView::request(rpc::Method<Params, Reply> method, std::type_identity_t<Params> params,
                         std::type_identity_t<std::function<void(const Reply&)>> then) {
    m_link.client().call(method, std::move(params), this, [this, then](const Result<Reply>& reply) {
        m_error = reply ? QString{} : reply.error().message;
        if (reply && then)
            then(*reply);
        emit changed();
    });
}

void PhonesView::load() {
    request(protocol::gatewayStatus, {}, std::bind_front(&PhonesView::show, this));
    request(protocol::listProjects, {}, [this](const QStringList& projects) { m_projects = projects; });
}

void PhonesView::show(const protocol::GatewayStatus& status) {
    m_status = status;
    QList<RowModel::Row> rows;
    for (const auto& phone : status.phones)
        rows.append({phone.id, phone.name, lapseOf(phone.expiresAt), phone.connected});
    m_phones.assign(rows);
    showChosen();
}

protocol::Phone PhonesView::chosenPhone() const {
    const auto& all = m_status.phones;
    return all.value(std::ranges::find(all, m_chosen, &protocol::Phone::id) - all.begin(), all.value(0));
}

void PhonesView::showChosen() {
    const auto phone = chosenPhone();
    QList<RowModel::Row> rows;
    for (const auto& grant : phone.grants)
        rows.append({grant.project, protocol::placeOf(grant), lapseOf(grant.expiresAt), grant.rights});
    m_grants.assign(rows);
    emit changed();
    m_link.client().call(
        protocol::phoneActions, {.phone = {phone.id}}, this,
        [this](const Result<QList<protocol::PhoneAction>>& actions) {
            QList<RowModel::Row> latest;
            for (const auto& action : actions.value_or(QList<protocol::PhoneAction>{}).mid(0, actionsShown)) {
                QStringList circumstances{
                    QLocale{}.toString(QDateTime::fromMSecsSinceEpoch(action.at), u"d MMM HH:mm"_s),
                    paths::abbreviateHome(action.project)};
                circumstances.removeAll(QString{});
                latest.append({latest.size(), protocol::labelOf(action), circumstances.join(u" · "_s)});
            }
            m_actions.assign(latest);
        });
}

QVariantList PhonesView::addresses() const {
    QVariantList options;
    for (const auto& [address, interface] : settings::localAddresses()) {
        if (!QHostAddress{address}.isLoopback() &&
            !m_settings.get(settings::phoneAddresses).contains(address))
            options.append(pickerOption(address, u"%1 (%2)"_s.arg(address, interface)));
    }
    return options;
}

QVariantList PhonesView::rights() {
    QVariantList all;
    for (const auto& right : protocol::rights::all)
        all.append(pickerOption(right.name, right.label, right.help));
    return all;
}

QVariantList PhonesView::projects() const {
    const auto granted = chosenPhone().grants;
    QVariantList options;
    for (const auto& project : m_projects + QStringList{QString{}}) {
        if (std::ranges::find(granted, project, &protocol::PhoneGrant::project) == granted.end())
            options.append(pickerOption(project, protocol::placeOf({.project = project})));
    }
    return options;
}

bool PhonesView::alerts() const {
    return !m_settings.get(settings::phoneNtfy).isEmpty();
}

void PhonesView::listenOn(const QString& address) {
    request(protocol::setSetting,
            {.key = QLatin1StringView{settings::phoneAddresses.spec.key},
             .value = QJsonArray::fromStringList(m_settings.get(settings::phoneAddresses) << address)});
}

void PhonesView::offer() {
    request(protocol::offerPairing, {}, [this](const protocol::PairingOffer& made) { m_offer = made; });
}

void PhonesView::cancel() {
    request(protocol::cancelPairing);
}

void PhonesView::confirm() {
    m_chosen = claim().phone;
    request(protocol::confirmPairing, {.phone = {m_chosen}});
}

void PhonesView::choose(const QString& phone) {
    m_chosen = phone;
    showChosen();
}

void PhonesView::revoke(const QString& phone) {
    request(protocol::revokePhone, {.phone = {phone}});
}

void PhonesView::grant(const QString& project, const QStringList& rights) {
    request(protocol::grantPhone, {.phone = {chosen()}, .project = {project}, .rights = rights});
}

void PhonesView::toggle(const QString& project, const QStringList& held, const QString& right) {
    grant(project, protocol::rights::toggled(held, right));
}

void PhonesView::testAlert() {
    m_alertSent = false;
    request(protocol::testAlert, {}, [this](rpc::Nothing) { m_alertSent = true; });
}

void mountPhones(Extensions& extensions, BrokerLink& link, const SettingStore& settings) {
    const auto view = [&](QObject* owner) { return new PhonesView{link, settings, owner}; };
    const auto category = QString::fromUtf8(settings::phoneEnabled.spec.category);
    extensions.addSettingsCard({.category = category,
                                .section = u"Phones"_s,
                                .label = PhonesView::tr("Paired phones"),
                                .keywords = PhonesView::tr("pair QR code mobile grants revoke"),
                                .leading = true,
                                .part = {u"Cere/Phone/PhonesCard"_s, view}});
    extensions.addSettingsCard({.category = category,
                                .section = QString::fromUtf8(settings::phoneEnabled.spec.section),
                                .label = PhonesView::tr("Gateway status"),
                                .keywords = PhonesView::tr("certificate fingerprint"),
                                .part = {u"Cere/Phone/GatewayCard"_s, view}});
    extensions.addSettingsCard({.category = category,
                                .section = QString::fromUtf8(settings::phoneNtfy.spec.section),
                                .label = PhonesView::tr("ntfy token"),
                                .keywords = PhonesView::tr("test alert notification"),
                                .part = {u"Cere/Phone/AlertsCard"_s, view}});
}

} // namespace cere::ui
