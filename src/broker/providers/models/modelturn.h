#pragma once

#include "broker/providers/models/addedcontext.h"
#include "broker/providers/models/chathistory.h"
#include "broker/providers/models/contextwindow.h"
#include "broker/providers/models/replystream.h"

namespace cere {

/// One turn of a plain model: it asks, runs the calls in the response, and asks again until there are none.
class ModelTurn {
public:
    static constexpr qsizetype responseLimit = 24;
    static constexpr qsizetype callLimit = 16; ///< In one response.

    ModelTurn(const ModelCodec& codec, ChatTarget target, QString instructions, TurnSink& sink,
              std::stop_token stop);

    Task<TurnEnd> run(ChatMessage message);
    bool missedItsServer() const { return m_missedServer; }

private:
    /// Gets the next response, with less history each time that the server finds it too long.
    Task<Response> respond();
    ChatRequest compose(const AddedContext& context);
    void tellWhatWasLeftOut();
    /// Gives whether there were any.
    bool dropNativeResponses();
    TurnEnd tooLong() const;
    TurnEnd failure(const http::Failure& failure, const AddedContext& context) const;

    /// Runs the latest response's calls in order, and stores each result before the next call begins.
    Task<Result<void>> runCalls();
    Task<ToolOutcome> runCall(ModelCall call, qsizetype index);
    Task<Result<void>> keepLatest();

    ChatTurn& running() { return m_turns.first(); }
    qsizetype responses() const { return m_turns.first().size() - 1; }
    Destination destination() const {
        return {.local = m_target.facts.local, .images = m_target.facts.images};
    }

    const ModelCodec& m_codec;
    ChatTarget m_target;
    QString m_instructions;
    TurnSink& m_sink;
    std::stop_token m_stop;
    QList<ToolOffer> m_tools;
    QList<ChatTurn> m_turns;       ///< Newest first.
    qint64 m_budget = 0;           ///< For the messages and the added context.
    ContextWindow m_window;        ///< Of the latest request.
    QList<ChatMessage> m_answered; ///< The messages that the latest response answered.
    bool m_toldOfTurns = false;
    bool m_toldOfResults = false;
    bool m_missedServer = false;
};

} // namespace cere
