#pragma once

namespace cere::ui {

class BrokerLink;
class ChatSession;
class Extensions;

/// The Tools and Project pages, and Settings > Application > Maintenance.
void mountWorkflows(Extensions& extensions, BrokerLink& link, ChatSession& chat);

} // namespace cere::ui
