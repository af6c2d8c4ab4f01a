#include "broker/providers/models/apis/apiaccess.h"

#include "broker/keys/keytext.h"

namespace cere {

ApiAccess::ApiAccess(ApiSpec spec, const Settings& settings, Keys& keys)
    : m_spec(std::move(spec)), m_settings(settings), m_keys(keys) {
    keys.offer(m_spec.id, [this]() -> Result<QUrl> {
        if (!needsKey())
            return fail(ErrorCode::Conflict,
                        u"No key would be sent. First turn on the setting %1.needsKey."_s.arg(m_spec.id));
        return server();
    });
}

Result<QUrl> ApiAccess::server() const {
    const auto chosen = m_settings.get(*m_spec.address);
    return chosen.isEmpty() ? environmentServer() : QUrl{chosen};
}

Result<QUrl> ApiAccess::environmentServer() const {
    if (m_spec.addressVariable == nullptr)
        return fail(ErrorCode::NotFound,
                    u"First give the server's address, in the setting %1.url."_s.arg(m_spec.id));
    const auto given = qEnvironmentVariable(m_spec.addressVariable).trimmed();
    const auto& setting = m_spec.address->spec;
    const auto address = setting.tidy(given.isEmpty() ? QString::fromUtf8(setting.placeholder) : given);
    if (!address) {
        return fail(ErrorCode::InvalidParams,
                    u"%1: %2."_s.arg(QLatin1StringView{m_spec.addressVariable}, address.error().message));
    }
    return QUrl{*address};
}

Result<ApiKey> ApiAccess::keyFor(const QUrl& server) const {
    if (!needsKey())
        return ApiKey{};
    // If the saved keys cannot be read, one from the environment might bill another account.
    const auto saved = m_keys.saved(m_spec.id);
    if (!saved)
        return fail(saved.error());
    const auto origin = originOf(server);
    const auto entry = saved->value_or(keyfile::Entry{});
    if (entry.origin == origin)
        return ApiKey{.source = protocol::KeySource::Saved, .secret = entry.key, .label = u"Saved key"_s};

    auto elsewhere = entry.origin;
    const auto variable = std::ranges::find_if_not(m_spec.keyVariables, qEnvironmentVariableIsEmpty);
    if (const auto meant = environmentServer(); meant && variable != m_spec.keyVariables.end()) {
        const QLatin1StringView name{*variable};
        const auto key = tidyKey(qEnvironmentVariable(*variable));
        if (!key)
            return fail(key.error().code, u"%1: %2"_s.arg(name, key.error().message));
        if (originOf(*meant) == origin)
            return ApiKey{
                .source = protocol::KeySource::Environment, .secret = *key, .label = u"Key from "_s + name};
        elsewhere = elsewhere.isEmpty() ? originOf(*meant) : elsewhere;
    }

    if (this->server() != server) {
        return fail(ErrorCode::Forbidden,
                    u"This conversation is with %1, and Cere has no key for that address. Start a new "
                    "conversation, or restore the address and its key."_s.arg(origin));
    }
    if (elsewhere.isEmpty())
        return fail(ErrorCode::NotFound, u"%1 has no key. %2"_s.arg(m_spec.name, keyAdvice()));
    return fail(ErrorCode::Forbidden,
                u"The key is for %1, so it is not sent to %2. %3"_s.arg(elsewhere, origin, keyAdvice()));
}

bool ApiAccess::hasSavedKey() const {
    return m_keys.saved(m_spec.id).value_or(std::nullopt).has_value();
}

QString ApiAccess::keyAdvice() const {
    if (!needsKey())
        return u"Turn on the setting %1.needsKey, and save a key."_s.arg(m_spec.id);
    return u"Save one in Settings > Connections or with `cere key set %1`"_s.arg(m_spec.id) +
           (m_spec.needsKey == nullptr ? u"."_s : u", or turn off %1.needsKey."_s.arg(m_spec.id));
}

QString ApiAccess::withoutKeys(QString text) const {
    if (const auto saved = m_keys.saved(m_spec.id).value_or(std::nullopt))
        text = withoutKey(text, saved->key);
    for (const auto* variable : m_spec.keyVariables)
        text = withoutKey(text, tidyKey(qEnvironmentVariable(variable)).value_or(QString{}));
    return text;
}

} // namespace cere
