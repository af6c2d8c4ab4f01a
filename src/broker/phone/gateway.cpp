#include "broker/phone/gateway.h"

#include "avatars/catalog.h"
#include "avatars/workshop.h"
#include "base/paths.h"
#include "protocol/phonesettings.h"
#include "protocol/rpc/frames.h"

#include <QPluginLoader>

namespace cere::phone {
namespace {

/// A phone that sleeps leaves its link open, and comes back on a new one.
constexpr qsizetype linksOfAPhone = 4;

QByteArray styleSheetOf(const QVariantMap& colors) {
    QString sheet;
    for (const auto& [role, color] : colors.asKeyValueRange())
        sheet += u"--%1:%2;"_s.arg(role, color.toString());
    return ":root{" + sheet.toLatin1() + '}';
}

QString absenceAmong(QStringList addresses) {
    for (const auto& local : settings::localAddresses())
        addresses.removeAll(local.address);
    return addresses.isEmpty()
               ? QString{}
               : u"This computer does not have the address %1 at present."_s.arg(addresses.join(", "_L1));
}

} // namespace

Gateway::Gateway(const Registry& registry, Ledger& ledger, const Approvals& approvals, Facts facts)
    : m_registry(registry),
      m_facts(facts),
      m_entrance(m_server, registry, m_pairing, ledger, approvals),
      m_announceStale(std::bind_front(m_server.publisher(protocol::phoneStale), rpc::Nothing{}, QString{})) {
    connect(&registry, &Registry::changed, this, &Gateway::dropRevoked);
    connect(&registry, &Registry::changed, this, &Gateway::refreshPhones);
    connect(&m_entrance, &Entrance::claimed, this, &Gateway::changed);
    connect(&m_entrance, &Entrance::signedIn, this, &Gateway::dropOlderLinks);
    connect(&m_entrance, &Entrance::signedIn, this, &Gateway::changed);
}

auto Gateway::holdUnsettled() {
    m_underWay.removeIf(std::mem_fn(&Promise<bool>::isResolved));
    return qScopeGuard([done = m_underWay.emplace_back()] { done.resolve(true); });
}

Task<> Gateway::settle() {
    const auto underWay = m_underWay;
    for (const auto& each : underWay)
        co_await each;
}

Result<void> Gateway::loadWire() {
    if (m_wire != nullptr)
        return {};
    QPluginLoader loader{paths::siblingProgram(u"cere-gateway.so"_s)};
    m_wire = qobject_cast<Wire*>(loader.instance());
    if (m_wire == nullptr)
        return fail(ErrorCode::Unavailable,
                    u"The gateway could not be loaded: %1"_s.arg(loader.errorString()));
    return {};
}

Task<> Gateway::open(WireSetup setup) {
    if (m_setup == setup)
        co_return;
    close();
    m_setup = setup;
    const auto unsettled = holdUnsettled();
    const auto opening = m_openings;
    const WireEvents events{.received = std::bind_front(&Gateway::take, this), .closed = [this](qint64 link) {
                                if (const auto ended = m_sessions.extract(link);
                                    ended && !ended.mapped()->phone().isEmpty())
                                    emit changed();
                            }};
    const auto ready = setup.addresses.isEmpty()
                           ? fail(ErrorCode::InvalidParams, u"Choose an address to listen on."_s)
                           : loadWire();
    Result<QString> opened;
    if (ready)
        opened = co_await m_wire->open(setup, events);
    if (opening != m_openings)
        co_return;
    if (ready && !opened)
        m_wire->close();
    m_opened = ready ? opened : fail(ready.error());
    publishLook();
    emit changed();
}

void Gateway::close() {
    ++m_openings;
    m_pairing.cancel();
    if (m_wire != nullptr)
        m_wire->close();
    m_sessions.clear();
    m_setup.reset();
    m_opened.reset();
}

Task<> Gateway::wear(QString avatar) {
    if (std::exchange(m_avatar, avatar) == avatar)
        co_return;
    const auto unsettled = holdUnsettled();
    auto look = co_await avatars::lookOf(avatar);
    if (!look)
        look = co_await avatars::lookOf(avatars::defaultId);
    if (!look || m_avatar != avatar)
        co_return;
    m_look = {{u"theme.css"_s, styleSheetOf(look->colors)}, {u"portrait.png"_s, look->portrait}};
    m_worn = avatar;
    publishLook();
    refreshPhones();
}

void Gateway::publishLook() {
    for (const auto& [name, content] : m_look.asKeyValueRange()) {
        if (m_wire != nullptr)
            m_wire->publish(name, content);
    }
}

void Gateway::take(qint64 link, const QByteArray& message) {
    if (!m_setup)
        return;
    auto& session = m_sessions[link];
    if (!session) {
        session = std::make_shared<Session>(link, *m_wire, m_registry, m_facts);
        m_server.enrol(session.get());
        connect(session.get(), &Session::requested, this,
                [this, asker = session.get()](const QJsonValue& id, const QString& method,
                                              const QJsonValue& params) {
                    dispatch(asker->shared_from_this(), id, method, params);
                });
    }
    session->receive(message);
}

void Gateway::dispatch(const std::shared_ptr<Session>& session, const QJsonValue& id, const QString& method,
                       const QJsonValue& params) {
    const auto respond = [session, id](const Result<QJsonValue>& outcome) {
        session->sendReply(id, outcome);
        if (!outcome && session->caller() == rpc::Caller::Stranger)
            session->drop();
    };
    if (!m_accepting)
        respond(fail(rpc::stoppingRefusal()));
    else if (session->caller() == rpc::Caller::Phone && !m_registry.current(session->phone()))
        session->drop();
    else
        m_server.call(*session, session->caller(), method, params, respond);
}

void Gateway::dropOlderLinks(const QString& phone) {
    qsizetype newer = 0;
    for (const auto& [link, session] : m_sessions | std::views::reverse) {
        if (session->phone() == phone && ++newer > linksOfAPhone)
            session->drop();
    }
}

void Gateway::dropRevoked() {
    for (const auto& [link, session] : m_sessions) {
        if (!session->phone().isEmpty() && !m_registry.current(session->phone()))
            session->drop();
    }
}

bool Gateway::isConnected(const QString& phone) const {
    return std::ranges::any_of(m_sessions, [&](const auto& each) { return each.second->phone() == phone; });
}

Result<protocol::PairingOffer> Gateway::offer() {
    const auto now = status();
    if (now.urls.isEmpty())
        return fail(
            ErrorCode::Unavailable,
            now.problem.isEmpty()
                ? u"The gateway is off. Turn it on in Settings > Cere Mobile, or with `cere config set phone.enabled on`."_s
                : now.problem);
    // After the `#`, so that it is in no request.
    const QString url =
        now.urls.first() + "/#pair/"_L1 + m_pairing.offer(QDateTime::currentMSecsSinceEpoch());
    m_offerEnd.set(m_pairing.expiresAt());
    emit changed();
    return protocol::PairingOffer{
        .url = url, .code = m_wire->qrCode(url), .expiresAt = m_pairing.expiresAt()};
}

void Gateway::cancelPairing() {
    m_pairing.cancel();
    m_offerEnd.set({});
    emit changed();
}

protocol::GatewayStatus Gateway::status() const {
    if (!m_setup || !m_opened)
        return {};
    if (!*m_opened)
        return {.problem = m_opened->error().message};
    const auto now = QDateTime::currentMSecsSinceEpoch();
    protocol::GatewayStatus status{.problem = absenceAmong(m_setup->addresses),
                                   .fingerprint = **m_opened,
                                   .offerExpiresAt = m_pairing.isOffered(now) ? m_pairing.expiresAt() : 0};
    for (const auto& host : m_setup->hosts())
        status.urls.append(m_setup->originOf(host));
    if (const auto candidate = m_pairing.candidate(now))
        status.claim = candidate->claim;
    return status;
}

} // namespace cere::phone
