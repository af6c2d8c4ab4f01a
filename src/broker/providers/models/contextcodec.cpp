#include "broker/providers/models/contextcodec.h"

#include "broker/providers/models/contextwindow.h"

namespace cere {
namespace {

/// An echo may be escaped or cut short, so any shared run of this length counts as one.
constexpr qsizetype echoLength = 14;

bool quotes(QStringView error, const QString& context) {
    for (qsizetype at = 0; at + echoLength <= error.size(); ++at) {
        if (context.contains(error.sliced(at, echoLength)))
            return true;
    }
    return false;
}

} // namespace

ContextCodec::ContextCodec(ModelCodec& codec, const QList<Context>& offered, qint64 room) : m_codec(codec) {
    for (const auto& context : offered) {
        const auto tokens = estimateTokens(context.text);
        if (m_tokens + tokens > room)
            continue;
        m_tokens += tokens;
        m_contexts.append(context);
    }
}

ChatRequest ContextCodec::withContext(ChatRequest request) const {
    for (const auto& context : m_contexts | std::views::reverse) {
        if (!context.withdrawn.stop_requested() && !request.messages.isEmpty())
            request.messages.last().text.prepend(context.text + "\n\n"_L1);
    }
    return request;
}

http::Request ContextCodec::encode(const ChatRequest& request) const {
    auto encoded = m_codec.encode(withContext(request));
    if (!m_contexts.isEmpty())
        encoded.bodyForRetry = [this, request] { return m_codec.encode(withContext(request)).body; };
    return encoded;
}

QString ContextCodec::withoutEcho(const QString& error) const {
    if (std::ranges::none_of(m_contexts, [&](const Context& context) { return quotes(error, context.text); }))
        return error;
    return u"The server reported an error. Its words are not kept, because they quote private context."_s;
}

QString ContextCodec::explain(const http::Failure& failure, const QString& model) const {
    const auto kept = withoutEcho(failure.said);
    return kept == failure.said ? m_codec.explain(failure, model)
                                : u"HTTP %1: %2"_s.arg(failure.status).arg(kept);
}

} // namespace cere
