#include "broker/providers/models/answer.h"

#include "base/text.h"

namespace cere {

void Answer::say(const QString& text) {
    const auto certain = m_filter.feed(text);
    if (const auto thought = m_filter.takeThought(); m_filter.isThinking() || !thought.isEmpty())
        think(thought);
    report(certain);
}

void Answer::report(const QString& text) {
    if (text.isEmpty() || (m_message.text.isEmpty() && text::isBlank(text)))
        return;
    const auto said = std::exchange(m_needsBreak, false) ? "\n\n"_L1 + text : text;
    m_message.text += said;
    m_sink.say(said);
}

void Answer::countTokens(qint64 input, qint64 output) {
    m_usage.input = std::max(m_usage.input, input);
    m_usage.output = std::max(m_usage.output, output);
}

ChatMessage Answer::finish(bool whole, qint64 contextTokens) {
    report(m_filter.finish(whole));
    m_sink.endReply();
    m_usage.context = m_usage.input + m_usage.output;
    m_usage.contextLimit = contextTokens;
    m_sink.countTokens(m_usage);
    return whole ? m_message : ChatMessage{.role = m_message.role, .text = m_message.text};
}

TurnEnd Answer::cutByLimit() {
    return {.state = protocol::State::Incomplete,
            .detail = u"The reply reached the model's limit. Ask it to go on."_s};
}

} // namespace cere
