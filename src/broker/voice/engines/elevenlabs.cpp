#include "base/http/http.h"
#include "base/serveraddress.h"
#include "broker/keys/keys.h"
#include "broker/keys/keytext.h"
#include "broker/settings/settings.h"
#include "broker/voice/engines/engine.h"
#include "protocol/voicesettings.h"

#include <QUrlQuery>

namespace cere::voice {
namespace {

class ElevenLabs : public Engine {
public:
    ElevenLabs(const Settings& settings, Keys& keys) : m_settings(settings), m_keys(keys) {
        keys.offer(elevenLabsKey, [this] { return server(); });
    }

    Result<void> check() const override {
        const auto found = key();
        return found ? Result<void>{} : fail(found.error());
    }

    Task<Result<void>> speak(Phrase phrase, std::stop_token stop) override {
        const auto voice = co_await chosenVoice();
        if (!voice)
            co_return fail(voice.error());
        QJsonObject body{{u"text"_s, phrase.text}};
        if (const auto model = m_settings.get(settings::elevenLabsModel); !model.isEmpty())
            body["model_id"_L1] = model;
        // At the usual speed, the voice's stored settings hold.
        if (!qFuzzyCompare(phrase.speed, 1))
            body["voice_settings"_L1] = QJsonObject{{u"speed"_s, std::clamp(phrase.speed, slowest, fastest)}};

        QByteArray pending; // A piece can end in the middle of a sample.
        qsizetype received = 0;
        const auto onData = [&](QByteArrayView piece) {
            pending += piece;
            const auto whole = pending.size() - (pending.size() % Sound::sampleSize);
            phrase.onSound({.samples = pending.first(whole), .rate = sampleRate});
            pending.remove(0, whole);
            return (received += piece.size()) < bodyLimit;
        };
        co_return co_await call(u"/v1/text-to-speech/%1/stream"_s.arg(*voice),
                                QUrlQuery{{u"output_format"_s, u"pcm_%1"_s.arg(sampleRate)}}, body, onData,
                                stop);
    }

    Task<Result<protocol::VoiceList>> voices() override {
        protocol::VoiceList list;
        auto models = fetch(u"/v1/models"_s, {});
        QUrlQuery query{{u"page_size"_s, u"100"_s}};
        for (int pagesLeft = 20; pagesLeft > 0; --pagesLeft) {
            const auto page = co_await fetch(u"/v2/voices"_s, query);
            if (!page)
                co_return fail(page.error());
            for (const QJsonValue voice : (*page)["voices"_L1].toArray())
                list.voices.append(
                    {.id = voice["voice_id"_L1].toString(), .label = voice["name"_L1].toString()});
            if (!(*page)["has_more"_L1].toBool())
                break;
            const auto token = QUrl::toPercentEncoding((*page)["next_page_token"_L1].toString());
            query.setQuery("page_size=100&next_page_token="_L1 + QLatin1StringView{token});
        }
        // A key may be allowed the voices and not the models.
        for (const QJsonValue model : (co_await models).value_or(QJsonValue{}).toArray()) {
            if (model["can_do_text_to_speech"_L1].toBool())
                list.models.append(
                    {.id = model["model_id"_L1].toString(), .label = model["name"_L1].toString()});
        }
        co_return list;
    }

private:
    static constexpr int sampleRate = 24'000; ///< Open to every plan.
    static constexpr double slowest = 0.7;
    static constexpr double fastest = 1.2;
    static constexpr qsizetype bodyLimit = qsizetype{32} * 1024 * 1024;

    QUrl server() const {
        const auto chosen = m_settings.get(settings::elevenLabsUrl);
        return QUrl{chosen.isEmpty() ? QString::fromUtf8(settings::elevenLabsUrl.defaultValue) : chosen};
    }

    Result<QString> key() const {
        const auto saved = m_keys.saved(elevenLabsKey);
        if (!saved)
            return fail(saved.error());
        const auto entry = saved->value_or(keyfile::Entry{});
        const auto origin = originOf(server());
        if (entry.origin == origin)
            return entry.key;
        const auto cause = entry.key.isEmpty()
                               ? u"ElevenLabs has no key."_s
                               : u"The key is for %1, so it is not sent to %2."_s.arg(entry.origin, origin);
        return fail(ErrorCode::NotFound,
                    cause + " Save one in Settings > Voice or with `cere key set elevenlabs`."_L1);
    }

    Task<Result<QString>> chosenVoice() {
        if (const auto chosen = m_settings.get(settings::elevenLabsVoice); !chosen.isEmpty())
            co_return chosen;
        const auto account = qHash(key().value_or(QString{}));
        if (m_firstVoice.isEmpty() || account != m_firstVoiceAccount) {
            const auto page = co_await fetch(u"/v2/voices"_s, QUrlQuery{{u"page_size"_s, u"1"_s}});
            if (!page)
                co_return fail(page.error());
            m_firstVoice = (*page)["voices"_L1][0]["voice_id"_L1].toString();
            m_firstVoiceAccount = account;
        }
        if (m_firstVoice.isEmpty())
            co_return fail(ErrorCode::NotFound, u"This ElevenLabs account has no voice. Add one there."_s);
        co_return m_firstVoice;
    }

    Task<Result<QJsonValue>> fetch(QString path, QUrlQuery query) {
        QByteArray body;
        const auto collect = [&body](QByteArrayView piece) { return body.append(piece).size() < bodyLimit; };
        if (const auto done = co_await call(path, query, std::nullopt, collect, {}); !done)
            co_return fail(done.error());
        if (const auto parsed = json::parse(body))
            co_return parsed;
        co_return fail(ErrorCode::Unavailable, u"ElevenLabs did not answer with JSON. Check its address."_s);
    }

    Task<Result<void>> call(QString path, QUrlQuery query, std::optional<QJsonObject> body,
                            std::function<bool(QByteArrayView)> onData, std::stop_token stop) {
        const auto secret = key();
        if (!secret)
            co_return fail(secret.error());
        auto url = withPath(server(), path);
        url.setQuery(query);
        const auto outcome = co_await http::stream({.url = url,
                                                    .body = body,
                                                    .headers = {{"xi-api-key", secret->toUtf8()}},
                                                    .silenceLimit = body ? 30s : 10s,
                                                    .retries = body.has_value()},
                                                   {.onData = onData}, stop);
        if (outcome)
            co_return {};
        const auto& failure = outcome.error();
        // It also answers 401 when the credit is used up, and says so.
        const auto message =
            failure.status == 401
                ? u"ElevenLabs refused the key: %1 Check it in Settings > Voice."_s.arg(failure.said)
                : failure.error.message;
        co_return fail(failure.error.code, withoutKey(message, *secret));
    }

    const Settings& m_settings;
    Keys& m_keys;
    QString m_firstVoice;
    size_t m_firstVoiceAccount = 0;
};

} // namespace

std::unique_ptr<Engine> makeElevenLabs(const Settings& settings, Keys& keys) {
    return std::make_unique<ElevenLabs>(settings, keys);
}

} // namespace cere::voice
