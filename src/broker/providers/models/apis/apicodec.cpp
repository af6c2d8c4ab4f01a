#include "broker/providers/models/apis/apicodec.h"

#include "base/serveraddress.h"
#include "base/text.h"
#include "broker/keys/keytext.h"
#include "broker/providers/models/eventstream.h"

#include <QRegularExpression>

namespace cere {
namespace {

using protocol::KeySource;
using protocol::Readiness;

constexpr qint64 assumedContext = 32'768;
constexpr int catalogPageLimit = 100;

bool mentions(const QString& text, const QString& pattern) {
    return text.contains(QRegularExpression{pattern, QRegularExpression::CaseInsensitiveOption});
}

bool speaksOfOverflow(const QString& said) {
    return mentions(said, u"(exceed|overflow|maximum|greater than).*context|context.*(exceed|overflow)|"
                          "(prompt|input) is too long|token count.*exceeds"_s);
}

/// Google refuses a key with 400.
bool refusesKey(const http::Failure& failure) {
    return failure.status == 401 || (failure.status == 400 && mentions(failure.said, u"API key"_s));
}

bool isSilent(const http::Failure& failure) {
    return failure.unreachable || failure.error.code == ErrorCode::Timeout;
}

QString asSentence(const QString& text) {
    return text.endsWith(u'.') || text.endsWith(u'!') || text.endsWith(u'?') ? text : text + u'.';
}

bool isError(const QJsonObject& event) {
    const auto error = event["error"_L1];
    return error.isObject() || !error.toString().isEmpty() || event["type"_L1] == "error"_L1 ||
           event["object"_L1] == "error"_L1;
}

} // namespace

class ApiCodec::Decoder : public ReplyDecoder {
public:
    explicit Decoder(const ApiCodec& codec) : m_codec(codec), m_reader(codec.makeReader()) {}

    std::optional<TurnEnd> read(const QByteArray& line, Answer& answer) override {
        return take(m_events.read(line), answer);
    }
    std::optional<TurnEnd> finish(Answer& answer) override {
        const auto end = take(m_events.finish(), answer);
        return end ? end : explained(m_reader->finish(answer));
    }

private:
    std::optional<TurnEnd> take(const Result<std::optional<QJsonObject>>& read, Answer& answer) const {
        if (!read)
            return TurnEnd::failed(read.error().message);
        const auto& event = *read;
        if (!event)
            return std::nullopt;
        return explained(isError(*event) ? TurnEnd::failed(http::errorText(*event))
                                         : m_reader->read(*event, answer));
    }
    std::optional<TurnEnd> explained(const std::optional<TurnEnd>& end) const {
        return end && end->state == protocol::State::Failed ? m_codec.brokenOff(end->detail) : end;
    }

    const ApiCodec& m_codec;
    std::unique_ptr<EventReader> m_reader;
    EventStream m_events{sizeLimit};
};

Provider::Identity ApiCodec::identity() const {
    return {.id = m_access.spec().id, .name = m_access.spec().name, .kind = protocol::ProviderKind::Api};
}

Task<protocol::ProviderStatus> ApiCodec::catalog(QUrl server, std::stop_token stop) {
    protocol::ProviderStatus status{.readiness = Readiness::Ready,
                                    .location = displayAddress(server),
                                    .defaultModel = m_settings.get(*m_access.spec().model)};
    const auto key = m_access.keyFor(server);
    if (!key) {
        // An address that the user gave is a setup that has begun.
        const bool untouched = key.error().code == ErrorCode::NotFound && m_access.spec().needsKey == nullptr;
        status.readiness = untouched ? Readiness::NotSetUp : Readiness::SignedOut;
        status.problem = key.error().message;
        status.key = m_access.hasSavedKey() ? KeySource::Saved : KeySource::Missing;
        co_return status;
    }
    status.key = key->source;
    status.account = key->label;

    const auto models = co_await fetchCatalog(server, *key, stop);
    // The key may have been replaced meanwhile, and would then no longer be recognised.
    const auto problem =
        models ? u"The server lists no chat model."_s : withoutKey(explain(models.error(), {}), key->secret);
    if (!models && (isSilent(models.error()) || refusesKey(models.error()))) {
        status.readiness = isSilent(models.error()) ? Readiness::Unreachable : Readiness::SignedOut;
        status.problem = problem;
        co_return status;
    }
    for (const auto& model : models.value_or(QList<Listed>{})) {
        const auto facts = factsOf(model);
        status.models.append({.id = model.id,
                              .label = model.label.isEmpty() ? model.id : model.label,
                              .tools = facts.tools,
                              .images = facts.images});
    }
    if (models && status.defaultModel.isEmpty())
        status.defaultModel = freeModel(server, *models);
    if (status.models.isEmpty() && status.defaultModel.isEmpty()) {
        status.readiness = Readiness::NoModels;
        status.problem = problem + " You can still type a model's id."_L1;
    }
    co_return status;
}

Task<http::Outcome<QList<ApiCodec::Listed>>> ApiCodec::fetchCatalog(QUrl server, ApiKey key,
                                                                    std::stop_token stop) {
    QList<Listed> models;
    auto url = withPath(server, u"/models"_s);
    for (int pages = 0; pages < catalogPageLimit; ++pages) {
        const auto reply = co_await http::fetchJson(
            {.url = url, .headers = headers(key.secret.toLatin1()), .silenceLimit = 10s, .retries = false},
            stop);
        if (!reply)
            co_return std::unexpected{reply.error()};
        if (isError(*reply)) { // LM Studio answers a wrong path with 200.
            co_return std::unexpected{
                http::Failure{.error = {.code = ErrorCode::Unavailable,
                                        .message = brokenOff(http::errorText(*reply)).detail}}};
        }
        const auto page = readCatalog(*reply);
        if (pages > 0 && page.nextQuery == url.query(QUrl::FullyEncoded))
            break;
        models += page.models;
        if (page.nextQuery.isEmpty())
            break;
        url.setQuery(page.nextQuery);
    }
    models.removeIf([](const Listed& model) { return model.id.isEmpty(); });
    m_catalogs[server] = models;
    co_return models;
}

ApiCodec::Listed ApiCodec::listed(const QUrl& server, const QString& model) const {
    const auto models = m_catalogs.value(server);
    const auto found = std::ranges::find(models, model, &Listed::id);
    return found == models.end() ? Listed{.id = model} : *found;
}

Task<http::Outcome<ModelFacts>> ApiCodec::describe(QUrl server, QString model, std::stop_token stop) {
    const auto key = m_access.keyFor(server);
    if (!key)
        co_return std::unexpected{http::Failure{.error = key.error()}};
    if (!m_catalogs.contains(server)) {
        // A typed model works without a catalog. If something else is wrong, the chat request says so.
        if (const auto models = co_await fetchCatalog(server, *key, stop);
            !models && models.error().unreachable)
            co_return std::unexpected{models.error()};
    }
    auto facts = factsOf(listed(server, model));
    facts.contextTokens = facts.contextTokens > 0 ? facts.contextTokens : assumedContext;
    co_return facts;
}

http::Request ApiCodec::encode(const ChatRequest& request) const {
    auto wire = chatRequest(request, listed(request.server, request.model));
    wire.headers = headers(m_access.keyFor(wire.url).value_or(ApiKey{}).secret.toLatin1());
    return wire;
}

std::unique_ptr<ReplyDecoder> ApiCodec::makeDecoder() const {
    return std::make_unique<Decoder>(*this);
}

QString ApiCodec::explain(const http::Failure& failure, const QString& model) const {
    const auto& id = m_access.spec().id;
    auto cause = asSentence(m_access.withoutKeys(failure.error.message));
    if (failure.unreachable)
        return cause + u" Check that it can be reached, or correct the setting %1.url."_s.arg(id);
    if (refusesKey(failure))
        return cause + " It needs a valid key. "_L1 + m_access.keyAdvice();
    if (!model.isEmpty() && (failure.status == 400 || failure.status == 404) &&
        mentions(failure.said, u"^model: |model.*not (found|exist)|(invalid|unknown|not a valid) model"_s))
        return cause + u" Choose another model than “%1”: `cere providers %2` lists them."_s.arg(model, id);
    if (failure.status == 404)
        return cause + u" Check the setting %1.url."_s.arg(id);
    return cause;
}

bool ApiCodec::isOverflow(const http::Failure& failure) const {
    return (failure.status == 400 || failure.status == 413) && speaksOfOverflow(failure.said);
}

ApiCodec::Headers ApiCodec::headers(const QByteArray& key) const {
    return key.isEmpty() ? Headers{} : Headers{{"Authorization"_ba, "Bearer " + key}};
}

TurnEnd ApiCodec::brokenOff(const QString& reason) const {
    const auto said = text::elided(m_access.withoutKeys(reason).simplified(), 400);
    auto cause = u"%1 ended the reply: %2"_s.arg(
        identity().name, asSentence(said.isEmpty() ? u"no reason was given"_s : said));
    if (speaksOfOverflow(said))
        cause += " Start a new conversation, or give the real context size in Settings > Connections."_L1;
    return TurnEnd::failed(cause);
}

QString ApiCodec::queryItem(const QString& name, const QString& value) {
    return value.isEmpty() ? QString{} : name + u'=' + QString::fromLatin1(QUrl::toPercentEncoding(value));
}

} // namespace cere
