#include "ui/agents/mountagents.h"

#include "ui/agents/agentcard.h"
#include "ui/agents/changesview.h"
#include "ui/agents/completer.h"
#include "ui/agents/overviewview.h"
#include "ui/agents/turnbar.h"

namespace cere::ui {

void mountAgents(Extensions& extensions, BrokerLink& link, ChatSession& chat) {
    extensions.addPage({.id = u"overview"_s,
                        .title = OverviewView::tr("Overview"),
                        .icon = u"activity"_s,
                        .part = {u"Cere/Agents/OverviewPage"_s,
                                 [&](QObject* owner) { return new OverviewView{link, chat, owner}; }}});
    extensions.addPage({.id = u"changes"_s,
                        .title = ChangesView::tr("What this turn changed"),
                        .icon = u"edit"_s,
                        .part = {u"Cere/Agents/ChangesPage"_s,
                                 [&](QObject* owner) { return new ChangesView{link, chat, owner}; }},
                        .listed = false});
    extensions.addChatBar({u"Cere/Agents/TurnStrip"_s,
                           [&](QObject* owner) { return new TurnBar{link, chat, extensions, owner}; }});
    extensions.addChatBar(
        {u"Cere/Agents/Completions"_s, [&](QObject* owner) { return new Completer{link, chat, owner}; }});
    extensions.addContextCard(
        {u"Cere/Agents/AgentFacts"_s, [&](QObject* owner) { return new AgentCard{link, chat, owner}; }});
}

} // namespace cere::ui
