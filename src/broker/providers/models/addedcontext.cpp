#include "broker/providers/models/addedcontext.h"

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

AddedContext::AddedContext(const QList<Context>& offered, qint64 room) {
    for (const auto& context : offered) {
        const auto tokens = estimateTokens(context.text);
        if (m_tokens + tokens > room)
            continue;
        m_tokens += tokens;
        m_contexts.append(context);
    }
}

QString AddedContext::before(QString message) const {
    for (const auto& context : m_contexts | std::views::reverse) {
        if (!context.withdrawn.stop_requested())
            message.prepend(context.text + "\n\n"_L1);
    }
    return message;
}

QString AddedContext::withoutEcho(const QString& error) const {
    if (std::ranges::none_of(m_contexts, [&](const Context& context) { return quotes(error, context.text); }))
        return error;
    return u"The server reported an error. Its words are not kept, because they quote private context."_s;
}

} // namespace cere
