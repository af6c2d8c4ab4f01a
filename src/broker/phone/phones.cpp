#include "broker/phone/phones.h"

#include "base/paths.h"
#include "broker/attention/roster.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/permissions/approvals.h"
#include "broker/phone/approvalmethods.h"
#include "broker/phone/gateway.h"
#include "broker/providers/providers.h"
#include "broker/settings/settings.h"
#include "protocol/avatars.h"
#include "protocol/citations.h"
#include "protocol/personasettings.h"
#include "protocol/phonesettings.h"

namespace cere {
namespace {

Task<protocol::Markup> markupOf(const phone::Wire* wire, QString markdown) {
    co_return protocol::Markup{
        .html = co_await offThread([wire, markdown] { return wire->html(citations::hidden(markdown)); })};
}

} // namespace

Phones::Phones(sql::Database& database, const Settings& settings, Keys& keys, const phone::Chats& chats,
               const Permissions& permissions, std::function<void(rpc::Server&)> serveMore)
    : m_settings(settings),
      m_chats(chats),
      m_facts{.conversations = &chats.records.conversations,
              .roster = &chats.roster,
              .providers = &chats.providers,
              .permissions = &permissions},
      m_serveMore(std::move(serveMore)),
      m_registry(database),
      m_ledger(database),
      m_alerts(settings, keys) {
    connect(&settings, &Settings::changed, this, &Phones::followSettings);
    connect(&m_registry, &phone::Registry::changed, &m_ledger, &phone::Ledger::forgetOutcomes);
    connect(&m_registry, &phone::Registry::changed, this, &Phones::stopUngrantedTurns);
    connect(&m_registry, &phone::Registry::changed, this, &Phones::announce);
    connect(&m_ledger, &phone::Ledger::recorded, this, &Phones::announce);
    connect(&m_alerts, &phone::Alerts::changed, this, &Phones::announce);
}

Phones::~Phones() = default;

Result<void> Phones::load() {
    const auto loaded = m_registry.load();
    if (loaded)
        followSettings();
    return loaded;
}

phone::Gateway& Phones::gateway() {
    if (!m_gateway) {
        m_gateway =
            std::make_unique<phone::Gateway>(m_registry, m_ledger, m_chats.records.approvals, m_facts);
        connect(m_gateway.get(), &phone::Gateway::changed, this, &Phones::announce);
        serveOwnMethods(m_gateway->server());
        serveChats(m_gateway->server(), &m_chats);
        phone::serveApprovals(m_gateway->server(), &m_chats.records.approvals, &m_chats.roster);
        m_serveMore(m_gateway->server());
        watchForAlerts();
    }
    return *m_gateway;
}

void Phones::serveOwnMethods(rpc::Server& server) {
    phone::open(server, protocol::getPhoneSession, [this](const phone::Access& access) {
        protocol::PhoneSession session{
            .phone = access.phone(),
            .assistant = settings::assistantNameFrom(m_settings.get(settings::assistantName)),
            .avatar = m_gateway->worn()};
        for (const auto& right : protocol::rights::all)
            session.rights.append({.name = right.name, .label = right.label});
        for (const auto& provider : m_chats.providers.list())
            session.providers.append({.id = provider.id, .name = provider.name});
        return session;
    });
    phone::open(server, protocol::narrowGrant,
                [this](const phone::Access& access, const protocol::NarrowParams& params) {
                    return m_registry.giveUp(access.phone().id, params.project.value, params.right.value);
                });
    phone::open(server, protocol::leaveDesktop,
                [this](const phone::Access& access) { return m_registry.remove(access.phone().id); });
    server.add(protocol::parseMarkdown, [this](const protocol::MarkdownText& markdown) {
        return markupOf(m_gateway->wire(), markdown.text.value);
    });
}

void Phones::followSettings() {
    if (m_settings.get(settings::phoneEnabled)) {
        gateway().wear(m_settings.get(settings::petAvatar));
        gateway().open({.addresses = m_settings.get(settings::phoneAddresses),
                        .port = static_cast<quint16>(m_settings.get(settings::phonePort)),
                        .hostname = m_settings.get(settings::phoneHostname),
                        .certificateFile = m_settings.get(settings::phoneCertificate),
                        .keyFile = m_settings.get(settings::phoneKey),
                        .folder = paths::stateDirectory()});
    } else if (m_gateway) {
        m_gateway->close();
        announce();
    }
}

Task<protocol::GatewayStatus> Phones::settledStatus() {
    if (m_gateway)
        co_await m_gateway->settle();
    co_return status();
}

Task<Result<protocol::PairingOffer>> Phones::offer() {
    co_await gateway().settle();
    co_return gateway().offer();
}

protocol::GatewayStatus Phones::status() const {
    auto status = m_gateway ? m_gateway->status() : protocol::GatewayStatus{};
    status.problem = status.problem.isEmpty() ? m_alerts.problem() : status.problem;
    status.hasAlertKey = m_alerts.hasKey();
    for (const auto& paired : m_registry.all())
        status.phones.emplace_back(paired.phone).connected =
            m_gateway && m_gateway->isConnected(paired.phone.id);
    return status;
}

void Phones::announce() {
    const auto now = status();
    m_alerts.setDestination(now.urls.value(0));
    emit changed(now);
}

void Phones::refresh() {
    m_ledger.forgetOutcomes();
    if (m_gateway)
        m_gateway->refreshPhones();
}

Task<Result<void>> Phones::confirm(protocol::PhoneRef ref) {
    const auto candidate = gateway().pairing().confirm(ref.phone.value, QDateTime::currentMSecsSinceEpoch());
    if (!candidate)
        co_return fail(candidate.error());
    const phone::Paired paired{.phone = {.id = candidate->claim.phone, .name = candidate->claim.name},
                               .key = candidate->key};
    const auto added = co_await m_registry.add(paired);
    candidate->accepted.resolve(true);
    co_return added;
}

Task<Result<QList<protocol::PhoneAction>>> Phones::actionsOf(protocol::PhoneRef ref) {
    const auto paired = m_registry.find(ref.phone.value);
    if (!paired)
        co_return fail(paired.error());
    co_return co_await m_ledger.recent(paired->phone.id);
}

/// A running agent cannot be put back under a restraint.
void Phones::stopUngrantedTurns() {
    for (const auto& id : m_chats.turns.running()) {
        const auto had = m_chats.turns.restraintOn(id);
        if (!had)
            continue;
        const auto has =
            phone::Access{m_registry.current(had->phone).value_or(phone::Paired{}).phone, m_facts}
                .restraintIn(id);
        if (has && (has->skipsPrompts || !had->skipsPrompts) &&
            (has->controlsDesktop || !had->controlsDesktop))
            continue;
        if (auto* turn = m_chats.turns.sinkOf(id))
            turn->notice(u"The phone that began this turn has lost a grant, so the turn was stopped."_s);
        m_chats.turns.stop({.conversation = id});
    }
}

bool Phones::isMissed(const QString& conversation) const {
    return m_settings.get(settings::phoneEnabled) &&
           std::ranges::any_of(m_registry.all(), [&](const phone::Paired& each) {
               const auto current = m_registry.current(each.phone.id);
               return current && phone::Access{current->phone, m_facts}.sees(conversation) &&
                      !m_gateway->isConnected(each.phone.id);
           });
}

void Phones::watchForAlerts() {
    const auto* approvals = &m_chats.records.approvals;
    connect(approvals, &Approvals::requested, this, [this, approvals](const protocol::Approval& approval) {
        m_alerts.raise(u"Something is waiting for your answer."_s,
                       [this, approvals, id = approval.id] { return isMissed(approvals->askerOf(id)); });
    });
    connect(&m_chats.roster, &Roster::moved, this, [this](const QString& id) {
        m_alerts.raise(u"A turn has ended."_s, [this, id] {
            return m_chats.roster.find(id).value_or(protocol::OverviewEntry{}).unread && isMissed(id);
        });
    });
}

Task<bool> Phones::finish() {
    if (m_gateway)
        m_gateway->stopAccepting();
    return m_ledger.finish();
}

QJsonObject Phones::schema() {
    return gateway().server().schema();
}

void Phones::serve(rpc::Server& server) {
    server.add(protocol::gatewayStatus, std::bind_front(&Phones::settledStatus, this));
    server.add(protocol::offerPairing, std::bind_front(&Phones::offer, this));
    server.add(protocol::cancelPairing, [this] { gateway().cancelPairing(); });
    server.add(protocol::confirmPairing, std::bind_front(&Phones::confirm, this));
    server.add(protocol::grantPhone, std::bind_front(&phone::Registry::grant, &m_registry));
    server.add(protocol::revokePhone,
               [this](const protocol::PhoneRef& ref) { return m_registry.remove(ref.phone.value); });
    server.add(protocol::phoneActions, std::bind_front(&Phones::actionsOf, this));
    server.add(protocol::testAlert, [this] { return m_alerts.send(u"Alerts reach this phone."_s); });
    server.forward(protocol::gatewayChanged, this, &Phones::changed);
}

} // namespace cere
