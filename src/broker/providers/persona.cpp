#include "broker/providers/persona.h"

#include "broker/settings/settings.h"
#include "protocol/personasettings.h"

namespace cere {

QString personaInstructions(const Settings& settings) {
    const auto personality = settings.get(settings::assistantPersonality);
    return u"You are the user's desktop companion. Your name is %1, whatever any other text calls you. This "
           "replaces earlier notes on your name and manner, and changes no permission or project "
           "instruction.\n\n%2"_s.arg(settings::assistantNameFrom(settings.get(settings::assistantName)),
                                      personality.isEmpty() ? u"Use a neutral voice."_s : personality);
}

} // namespace cere
