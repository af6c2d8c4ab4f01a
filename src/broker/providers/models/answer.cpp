#include "broker/providers/models/answer.h"

#include "base/text.h"

namespace cere {

void Answer::say(const QString& text) {
    report(m_filter.feed(text));
    if (m_filter.isThinking())
        think();
}

void Answer::beginPart() {
    m_needsBreak = m_hasText;
}

void Answer::report(const QString& text) {
    if (text.isEmpty() || (!m_hasText && text::isBlank(text)))
        return;
    m_hasText = true;
    m_sink.say(std::exchange(m_needsBreak, false) ? "\n\n"_L1 + text : text);
}

TurnEnd Answer::finish(const TurnEnd& end) {
    const bool whole = end.state == protocol::State::Completed;
    report(m_filter.finish(whole));
    if (whole && !m_hasText) {
        return TurnEnd::failed(u"The model finished without an answer. Try again. Some servers do this when "
                               "a conversation is longer than their context."_s);
    }
    return end;
}

TurnEnd Answer::cutByLimit() {
    return {.state = protocol::State::Incomplete,
            .detail = u"The reply reached the model's limit. Ask it to go on."_s};
}

} // namespace cere
