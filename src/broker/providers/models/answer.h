#pragma once

#include "broker/providers/models/thinkfilter.h"
#include "broker/providers/provider.h"

namespace cere {

/// A model's reply on its way to the transcript, with its reasoning folded out.
class Answer {
public:
    explicit Answer(TurnSink& sink) : m_sink(sink) {}

    void say(const QString& text);
    void think() { m_sink.think({}); }
    /// Sets what follows apart from what was said before, if anything was.
    void beginPart();
    /// Reports what was held back. A reply with no text is no success.
    TurnEnd finish(const TurnEnd& end);

    /// The end of a reply that the output limit or the context cut short.
    static TurnEnd cutByLimit();

private:
    void report(const QString& text);

    TurnSink& m_sink;
    ThinkFilter m_filter;
    bool m_hasText = false;
    bool m_needsBreak = false;
};

} // namespace cere
