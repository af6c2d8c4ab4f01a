#include "protocol/allsettings.h"

#include "protocol/agentsettings.h"
#include "protocol/apisettings.h"
#include "protocol/attentionsettings.h"
#include "protocol/avatars.h"
#include "protocol/companionsettings.h"
#include "protocol/connectionsettings.h"
#include "protocol/memorysettings.h"
#include "protocol/permissionsettings.h"
#include "protocol/personasettings.h"
#include "protocol/telemetrysettings.h"
#include "protocol/voicesettings.h"
#include "protocol/websettings.h"
#include "protocol/workspacesettings.h"

namespace cere::settings {

const QList<AnySetting>& all() {
    static const QList<AnySetting> declared{
        codexPath,
        codexEditsFreely,
        claudePath,
        antigravityPath,
        acpAgents,
        ollamaUrl,
        ollamaModel,
        ollamaContext,
        openAiModel,
        openAiUrl,
        anthropicModel,
        anthropicUrl,
        googleModel,
        googleUrl,
        compatibleUrl,
        compatibleLabel,
        compatibleNeedsKey,
        compatibleModel,
        compatibleStreams,
        compatibleTools,
        compatibleImages,
        compatibleUsage,
        compatibleContext,
        compatibleOutput,
        defaultProvider,
        agentsGetApiKeys,
        agentIdleSeconds,
        terminalAnswersCodex,
        checkpointMegabytes,
        assistantName,
        assistantPersonality,
        petAvatar,
        petSize,
        petQuiet,
        petReducedMotion,
        petOnTop,
        petRoams,
        petDock,
        motionProfile,
        motionEnergy,
        motionIntensity,
        motionFollowsTone,
        telemetryEnabled,
        telemetryPaused,
        telemetryRoots,
        telemetryExclusions,
        telemetryCommands,
        telemetryOutput,
        webEnabled,
        webEngine,
        webSearxngUrl,
        webLocalSites,
        memoryEnabled,
        memoryCloudRecall,
        memoryShowsCitations,
        memoryRetention,
        memoryEmbedder,
        memoryExtractor,
        memoryCloudExtraction,
        memoryCollectsShell,
        memoryCollectsWindow,
        memoryQdrant,
        memoryNeo4j,
        interfaceScale,
        trayIcon,
        attentionNotifies,
        attentionSounds,
        attentionKeepsAwake,
        newConversationDefaults,
        voiceEngine,
        speechdVoice,
        espeakVoice,
        piperVoice,
        piperSpeaker,
        elevenLabsVoice,
        elevenLabsModel,
        elevenLabsUrl,
        indexCheckpoint,
        indexVoice,
        indexLanguage,
        voiceRate,
        voiceIdleSeconds,
        voiceProviders,
        voicePinned,
        voiceBrief,
        listenModel,
        listenLanguage,
        listenProgram,
        listenArguments,
        listenTimeoutSeconds,
        assistApplications,
        assistFiles,
        assistWindows,
        assistMedia,
        assistTimers,
        assistCapture,
        assistScripts,
        assistDelegation,
        assistPaused,
        assistBroad,
        skipCliPrompts,
        skipComputerPrompts,
    };
    return declared;
}

} // namespace cere::settings
