#include "broker/phone/session.h"

#include "broker/phone/registry.h"
#include "broker/phone/wire.h"

namespace cere::phone {

bool Session::isProven(const QString& key, const char* method, const QStringList& lines,
                       const QString& signature) const {
    return m_wire.verifies(
        key, (QStringList{QLatin1StringView{method}, m_challenge} + lines).join(u'\n').toUtf8(), signature);
}

void Session::trust() {
    m_wire.trust(m_link);
}

void Session::signIn(const QString& phone) {
    m_phone = phone;
    setCaller(rpc::Caller::Phone);
}

void Session::drop() {
    m_wire.drop(m_link);
}

Access Session::access() const {
    return {m_registry.current(m_phone).value_or(Paired{}).phone, m_facts};
}

bool Session::wants(const QString& topic) const {
    if (topic.isEmpty())
        return m_registry.current(m_phone).has_value();
    return topic == deskTopic ? access().checkDesktop(false).has_value() : access().sees(topic);
}

void Session::send(const QByteArray& frame) {
    m_wire.send(m_link, frame);
}

} // namespace cere::phone
