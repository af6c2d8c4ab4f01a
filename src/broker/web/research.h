#pragma once

#include "broker/providers/contextsource.h"
#include "broker/tools/registry/tool.h"
#include "protocol/web.h"

namespace cere {

class ToolRegistry;
class Transcripts;
class Turns;
class Web;

/// The web as a model meets it: two tools, and a search before the reply for a model that has no tools. What
/// a turn consulted is listed after its reply.
class Research : public QObject, public ContextSource {
public:
    Research(Web& web, ToolRegistry& tools, Turns& turns, Transcripts& transcripts);

    Traits traits() const override;
    Task<Context> contextFor(ContextRequest request) override;

private:
    ToolTask search(QString query, ToolCall call);
    ToolTask read(QString address, qsizetype start, ToolCall call);
    void listSources(const QString& conversation);

    struct Consulted {
        QList<protocol::WebResult> read;
        QList<protocol::WebResult> found;
    };

    Web& m_web;
    Turns& m_turns;
    Transcripts& m_transcripts;
    QHash<QString, Consulted> m_consulted; ///< In each conversation's running turn.
};

} // namespace cere
