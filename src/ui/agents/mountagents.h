#pragma once

namespace cere::ui {

class BrokerLink;
class ChatSession;
class Extensions;

/// Adds the overview, the changes of a turn, and what agents offer at the message box and in Context.
void mountAgents(Extensions& extensions, BrokerLink& link, ChatSession& chat);

} // namespace cere::ui
