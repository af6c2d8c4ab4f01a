#include "broker/voice/voicesetup.h"

#include "broker/settings/settings.h"
#include "broker/voice/setup/library.h"
#include "protocol/voicesettings.h"

namespace cere::voice {
namespace {

using protocol::SpeechEngine;

Result<void> checkHasLibrary(SpeechEngine engine) {
    if (engine == SpeechEngine::Piper || engine == SpeechEngine::Indextts)
        return {};
    return fail(
        ErrorCode::InvalidParams,
        u"Cere installs and keeps voices only for piper and indextts. espeak-ng and Speech Dispatcher come "
        "from your distribution, and ElevenLabs needs only a key."_s);
}

const settings::Setting<QString>& modelSetting(SpeechEngine engine) {
    return engine == SpeechEngine::Piper ? settings::piperVoice : settings::indexCheckpoint;
}

const settings::Setting<QString>& voiceSetting(SpeechEngine engine) {
    return engine == SpeechEngine::Piper ? settings::piperVoice : settings::indexVoice;
}

} // namespace

Task<Result<protocol::VoiceList>> VoiceSetup::list(protocol::VoicesParams params) {
    const auto engine = params.engine.value_or(m_engines.choose());
    auto list = co_await m_engines[engine].voices();
    if (!list || engine != SpeechEngine::Piper || !params.downloadable.value_or(false))
        co_return list;
    const auto catalogue = co_await piperCatalogue();
    if (!catalogue)
        co_return fail(catalogue.error());
    const auto installed = list->voices;
    std::ranges::copy_if(*catalogue, std::back_inserter(list->voices), [&](const auto& voice) {
        return std::ranges::find(installed, voice.id, &protocol::VoiceChoice::id) == installed.end();
    });
    co_return list;
}

Task<Result<Recipe>> VoiceSetup::recipeFor(protocol::SetupRef ref) const {
    if (const auto possible = checkHasLibrary(ref.engine); !possible)
        co_return fail(possible.error());
    const auto& setting = modelSetting(ref.engine);
    const auto wanted = ref.name.value_or(m_settings.get(setting)).trimmed();
    const auto name = setting.spec.tidy(wanted.isEmpty() ? QString::fromUtf8(setting.defaultValue) : wanted);
    if (!name)
        co_return fail(name.error().code,
                       u"%1: %2."_s.arg(QString::fromUtf8(setting.spec.label), name.error().message));
    co_return co_await (ref.engine == SpeechEngine::Piper ? piperRecipe(*name) : indexTtsRecipe(*name));
}

Task<Result<protocol::SetupPlan>> VoiceSetup::plan(protocol::SetupRef ref) {
    const auto recipe = co_await recipeFor(ref);
    co_return recipe ? Result<protocol::SetupPlan>{recipe->plan} : fail(recipe.error());
}

Task<Result<void>> VoiceSetup::install(protocol::InstallParams params) {
    const auto recipe = co_await recipeFor({.engine = params.engine, .name = params.name});
    if (!recipe)
        co_return fail(recipe.error());
    if (recipe->plan.needsAcceptance && !params.acceptLicence.value_or(false))
        co_return fail(ErrorCode::Forbidden,
                       u"First read and accept the licence: "_s + recipe->plan.licenceUrl);
    for (const auto& possible : {m_installer.checkIdle(), Installer::checkSpace(*recipe)}) {
        if (!possible)
            co_return possible;
    }
    follow(*recipe);
    co_return {};
}

Task<> VoiceSetup::follow(Recipe recipe) {
    auto outcome = co_await m_installer.install(recipe);
    if (outcome)
        outcome = co_await choose(modelSetting(recipe.engine).spec.key, recipe.model);
    if (outcome)
        outcome = co_await choose(settings::voiceEngine.spec.key, json::nameOf(recipe.engine));
    emit changed({});
    m_installer.conclude(outcome);
}

Task<Result<protocol::VoiceChoice>> VoiceSetup::add(protocol::AddVoiceParams params) {
    if (const auto possible = checkHasLibrary(params.engine); !possible)
        co_return fail(possible.error());
    const Library library{params.engine};
    const auto name = co_await library.add(params.file, params.name.value_or(QString{}));
    if (!name)
        co_return fail(name.error());
    const auto chosen = co_await choose(voiceSetting(params.engine).spec.key, *name);
    emit changed({});
    co_return chosen ? Result<protocol::VoiceChoice>{{.id = *name}} : fail(chosen.error());
}

Task<Result<void>> VoiceSetup::remove(protocol::SetupRef ref) {
    for (const auto& possible : {checkHasLibrary(ref.engine), m_installer.checkIdle()}) {
        if (!possible)
            co_return possible;
    }
    const auto name = ref.name.value_or(QString{}).trimmed();
    if (ref.name && name.isEmpty())
        co_return fail(ErrorCode::InvalidParams, u"The voice's name is empty. Nothing was removed."_s);
    if (m_engines[ref.engine].isLoaded()) {
        m_speaker.stopAll();
        m_engines[ref.engine].unload();
    }
    const Library library{ref.engine};
    auto outcome = co_await library.remove(name);
    if (outcome && name.isEmpty() && m_settings.get(settings::voiceEngine) == json::nameOf(ref.engine))
        outcome = co_await choose(settings::voiceEngine.spec.key, {});
    if (const auto* setting = &voiceSetting(ref.engine);
        outcome && ref.name && m_settings.get(*setting) == name) {
        const auto left = (co_await m_engines[ref.engine].voices()).value_or(protocol::VoiceList{}).voices;
        outcome = co_await choose(setting->spec.key, left.isEmpty() ? QString::fromUtf8(setting->defaultValue)
                                                                    : left.first().id);
    }
    emit changed({});
    co_return outcome;
}

Task<Result<void>> VoiceSetup::choose(const char* key, QString value) {
    const auto stored = co_await m_settings.set({.key = QString::fromUtf8(key), .value = value});
    co_return stored ? Result<void>{} : fail(stored.error());
}

} // namespace cere::voice
