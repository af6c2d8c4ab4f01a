#pragma once

#include "broker/phone/access.h"
#include "broker/phone/pairing.h"
#include "protocol/rpc/server.h"

namespace cere::phone {

class Registry;
class Wire;

/// The topic of events about the desktop controls. Any other is a conversation's id.
inline constexpr auto deskTopic = "desktop controls"_L1;

/// One link to the gateway. A command that it has sent keeps it alive past the link's end.
class Session : public rpc::Peer, public std::enable_shared_from_this<Session> {
public:
    Session(qint64 link, Wire& wire, const Registry& registry, Facts facts)
        : Peer({.caller = rpc::Caller::Stranger}),
          m_link(link),
          m_wire(wire),
          m_registry(registry),
          m_facts(facts) {}

    const QString& challenge() const { return m_challenge; }
    /// Whether `signature` is that of `key`, over the method's name, the challenge and `lines`.
    bool isProven(const QString& key, const char* method, const QStringList& lines,
                  const QString& signature) const;
    /// Lets it wait, once it has proved whose key it holds.
    void trust();
    void signIn(const QString& phone);
    void drop();

    /// Empty until it has signed in.
    const QString& phone() const { return m_phone; }
    /// As the grants stand now. It allows nothing once the phone is revoked or has lapsed.
    Access access() const;

    bool wants(const QString& topic) const override;
    void send(const QByteArray& frame) override;

private:
    qint64 m_link;
    Wire& m_wire;
    const Registry& m_registry;
    Facts m_facts;
    QString m_challenge = newSecret();
    QString m_phone;
};

/// Serves `method` to phones. `handler` takes the caller's `Access`, and then the parameters if there are
/// any.
template <class Params, class Reply, class Handler>
void open(rpc::Server& server, rpc::Method<Params, Reply> method, Handler handler) {
    server.add(method, [handler = std::move(handler)](const Params& params, rpc::Peer& peer) {
        if constexpr (std::is_same_v<Params, rpc::Nothing>)
            return handler(static_cast<Session&>(peer).access());
        else
            return handler(static_cast<Session&>(peer).access(), params);
    });
}

} // namespace cere::phone
