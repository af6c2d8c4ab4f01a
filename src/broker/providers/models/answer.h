#pragma once

#include "broker/providers/models/chatmessage.h"
#include "broker/providers/models/thinkfilter.h"
#include "broker/providers/provider.h"

namespace cere {

/// One response of a model on its way to the transcript, with its reasoning folded out.
class Answer {
public:
    explicit Answer(TurnSink& sink) : m_sink(sink) {}

    void say(const QString& text);
    /// Empty text only shows that the model is thinking.
    void think(const QString& text) { m_sink.think(text); }
    /// Sets what follows apart from what was said before, if anything was.
    void beginPart() { m_needsBreak = !m_message.text.isEmpty(); }
    void addCall(ModelCall call) { m_message.calls.append(std::move(call)); }
    void setNative(const QJsonArray& native) { m_message.native = native; }
    /// Takes the request's totals so far. A 0 leaves a figure as it was.
    void countTokens(qint64 input, qint64 output);

    /// Reports what was held back. Calls in a response that is not `whole` may be cut, so they are dropped.
    ChatMessage finish(bool whole, qint64 contextTokens);

    /// The end of a reply that the output limit or the context cut short.
    static TurnEnd cutByLimit();

private:
    void report(const QString& text);

    TurnSink& m_sink;
    ThinkFilter m_filter;
    ChatMessage m_message{.role = protocol::Role::Assistant};
    protocol::Usage m_usage;
    bool m_needsBreak = false;
};

} // namespace cere
