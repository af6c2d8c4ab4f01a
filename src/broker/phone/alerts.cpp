#include "broker/phone/alerts.h"

#include "base/http/http.h"
#include "broker/keys/keys.h"
#include "broker/settings/settings.h"
#include "protocol/phones.h"
#include "protocol/phonesettings.h"

namespace cere::phone {
namespace {

/// Time for the desktop's own windows to settle it.
constexpr auto alertDelay = 3s;

Result<QUrl> topicIn(const Settings& settings) {
    const auto address = settings.get(settings::phoneNtfy);
    if (address.isEmpty())
        return fail(ErrorCode::InvalidParams, u"Name an ntfy topic first, in phone.ntfy."_s);
    return QUrl{address};
}

} // namespace

Alerts::Alerts(const Settings& settings, Keys& keys) : m_settings(settings), m_keys(keys) {
    keys.offer(protocol::ntfyKey, [&settings] { return topicIn(settings); });
    connect(&keys, &Keys::changed, this, &Alerts::changed);
    connect(&settings, &Settings::changed, this, [this] {
        if (!std::exchange(m_problem, {}).isEmpty())
            emit changed();
    });
}

bool Alerts::hasKey() const {
    return m_keys.saved(protocol::ntfyKey).value_or(std::nullopt).has_value();
}

Task<> Alerts::raise(QString text, std::function<bool()> stillMatters) {
    if (!topicIn(m_settings) || !stillMatters())
        co_return;
    m_waiting[text].append(stillMatters);
    if (m_waiting[text].size() > 1)
        co_return;
    co_await sleepFor(alertDelay);
    if (std::ranges::any_of(m_waiting.take(text), [](const auto& matters) { return matters(); }))
        co_await send(text);
}

Task<Result<void>> Alerts::send(QString text) {
    const auto topic = topicIn(m_settings);
    if (!topic)
        co_return fail(topic.error());
    // JSON goes to the server's root, and names the topic.
    QJsonObject body{{"topic", topic->fileName()}, {"title", "Cere"}, {"message", text}};
    if (!m_destination.isEmpty())
        body.insert("click"_L1, m_destination);
    http::Request request{
        .url = topic->adjusted(QUrl::RemoveFilename), .body = body, .silenceLimit = 10s, .retries = false};
    if (const auto token = m_keys.saved(protocol::ntfyKey).value_or(std::nullopt);
        token && token->origin == originOf(*topic))
        request.headers.append({"Authorization", "Bearer " + token->key.toUtf8()});
    const auto sent = co_await http::fetchJson(request);
    m_problem = sent ? QString{} : "The alert was not sent. "_L1 + sent.error().error.message;
    emit changed();
    co_return sent ? Result<void>{} : fail(sent.error().error.code, m_problem);
}

} // namespace cere::phone
