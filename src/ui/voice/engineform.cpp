#include "ui/voice/engineform.h"

#include "protocol/voicesettings.h"
#include "ui/link/providerstore.h"

namespace cere::ui {
namespace {

using protocol::SpeechEngine;
using protocol::VoiceChoice;

/// The last entry of Piper's picker. No voice can have this name.
constexpr auto moreVoices = "/more"_L1;

QString engineName(SpeechEngine engine) {
    static const std::array names{u"Speech Dispatcher"_s, u"espeak-ng"_s, u"Piper"_s, u"ElevenLabs"_s,
                                  u"IndexTTS"_s};
    return names.at(std::to_underlying(engine));
}

QString engineSummary(SpeechEngine engine) {
    const std::array summaries{
        EngineForm::tr("The desktop's own speech service."),
        EngineForm::tr("Tiny and quick, but robotic. Piper sounds far more natural."),
        EngineForm::tr("Natural voices that run on this computer."),
        EngineForm::tr("What she reads is sent to ElevenLabs, and billed to your account. Temporary and "
                       "local-only replies are read by a local engine instead."),
        EngineForm::tr("Clones a voice on this computer. It wants 30 GiB of disk and a graphics card.")};
    return summaries.at(std::to_underlying(engine));
}

enum class Naming { ById, ByLabel };

QVariantList optionsOf(const QList<VoiceChoice>& choices, Naming naming) {
    QVariantList options;
    for (const auto& choice : choices) {
        options.append(pickerOption(choice.id, naming == Naming::ById ? choice.id : choice.label,
                                    choice.installed ? QString{} : EngineForm::tr("Download")));
    }
    return options;
}

} // namespace

EngineForm::EngineForm(BrokerLink& link, const SettingStore& settings, SpeechControl& speech, QObject* parent)
    : QObject(parent), m_link(link), m_settings(settings), m_speech(speech) {
    connect(&settings, &SettingStore::changed, this, [this] { refresh(false); });
    link.client().on(protocol::voicesChanged, this, [this](const auto&) { refresh(true); });
    refresh(true);
}

QStringList EngineForm::keys() {
    using namespace settings;
    QStringList all;
    for (const auto& setting :
         QList<AnySetting>{voiceEngine, speechdVoice, espeakVoice, piperVoice, piperSpeaker, elevenLabsVoice,
                           elevenLabsModel, elevenLabsUrl, indexCheckpoint, indexVoice, indexLanguage})
        all.append(setting.key());
    return all;
}

QString EngineForm::problem() const {
    if (needsSetup())
        return tr("%1 is not ready. You will see the size and the licence before anything is downloaded.")
            .arg(engineName(m_status.engine));
    if (takesKey() && !hasKey())
        return {}; // The empty field says so.
    return m_status.problem.isEmpty() ? m_listProblem : m_status.problem;
}

QString EngineForm::ownVoiceHelp() const {
    if (m_status.engine == SpeechEngine::Piper)
        return tr("The path of an .onnx model that has its .onnx.json beside it.");
    if (m_status.engine == SpeechEngine::Indextts)
        return tr("The path of about ten seconds of clear speech, in a voice that you may clone.");
    return {};
}

QString EngineForm::removableVoice() const {
    const auto chosen =
        m_settings.get(m_status.engine == SpeechEngine::Piper ? settings::piperVoice : settings::indexVoice);
    const auto voice = std::ranges::find(m_list.voices, chosen, &VoiceChoice::id);
    return !ownVoiceHelp().isEmpty() && voice != m_list.voices.end() && voice->installed ? chosen : QString{};
}

void EngineForm::set(const QString& key, const QString& value) {
    const auto isDownload = [&](const VoiceChoice& choice) {
        return choice.id == value && !choice.installed;
    };
    if (value == moreVoices) {
        listVoices(true);
    } else if (std::ranges::any_of(m_list.voices + m_list.models, isDownload) &&
               key != QLatin1StringView{settings::piperSpeaker.spec.key}) {
        m_download.offer({.engine = m_status.engine, .name = value});
    } else {
        m_link.client().call(protocol::setSetting, {.key = key, .value = value}, this,
                             [this, key](const auto& stored) {
                                 m_errors[key] = stored ? QString{} : stored.error().message;
                                 m_speech.dismissProblem();
                                 rebuild();
                             });
    }
}

void EngineForm::addOwnVoice(const QString& file) {
    m_link.client().call(protocol::addVoice, {.engine = m_status.engine, .file = file}, this,
                         [this](const auto& voice) {
                             m_ownVoiceError = voice ? QString{} : voice.error().message;
                             emit changed();
                             if (voice)
                                 emit ownVoiceAdded();
                         });
}

void EngineForm::remove(const std::optional<QString>& voice) {
    m_link.client().call(protocol::removeVoice, {.engine = m_status.engine, .name = voice}, this,
                         [this](const auto& removed) {
                             m_ownVoiceError = removed ? QString{} : removed.error().message;
                             emit changed();
                         });
}

void EngineForm::refresh(bool listAnew) {
    m_link.client().call(protocol::voiceStatus, {}, this, [this, listAnew](const auto& status) {
        if (!status)
            return;
        const bool switched = std::exchange(m_status, *status).engine != status->engine;
        if (switched) {
            m_list = {};
            m_hasCatalogue = false;
            m_listProblem.clear();
            m_ownVoiceError.clear();
            m_download.withdraw();
        }
        if (status->setup.running)
            m_download.follow(status->setup);
        if (switched || listAnew)
            listVoices(m_hasCatalogue);
        rebuild();
    });
}

void EngineForm::listVoices(bool downloadable) {
    const auto engine = m_status.engine;
    m_link.client().call(protocol::listVoices, {.engine = engine, .downloadable = downloadable}, this,
                         [this, engine, downloadable](const Result<protocol::VoiceList>& list) {
                             if (engine != m_status.engine)
                                 return;
                             m_listProblem = list ? QString{} : list.error().message;
                             m_list = list.value_or(downloadable ? m_list : protocol::VoiceList{});
                             m_hasCatalogue = downloadable && list;
                             rebuild();
                         });
}

void EngineForm::rebuild() {
    const bool automatic = m_settings.get(settings::voiceEngine).isEmpty();
    QVariantList engines{
        pickerOption({}, automatic ? tr("Automatic: %1").arg(engineName(m_status.engine)) : tr("Automatic"))};
    for (const auto engine : {SpeechEngine::Piper, SpeechEngine::Espeak, SpeechEngine::Speechd,
                              SpeechEngine::Elevenlabs, SpeechEngine::Indextts})
        engines.append(pickerOption(json::nameOf(engine), engineName(engine)));
    m_rows.assign(QList<RowModel::Row>{rowOf(settings::voiceEngine, tr("Speech engine"),
                                             engineSummary(m_status.engine), engines)} +
                  engineRows());
    emit changed();
}

QList<RowModel::Row> EngineForm::engineRows() const {
    const auto voice = tr("Voice");
    const auto address =
        rowOf(settings::elevenLabsUrl, tr("Address"), tr("For an account in another region."));
    switch (m_status.engine) {
    case SpeechEngine::Speechd:
        return {rowOf(settings::speechdVoice, voice, tr("Among those of its output module."),
                      QVariantList{pickerOption({}, tr("Its own default"))} +
                          optionsOf(m_list.voices, Naming::ById))};
    case SpeechEngine::Espeak:
        return {rowOf(settings::espeakVoice, voice, tr("Choose the language that replies are in."),
                      optionsOf(m_list.voices, Naming::ByLabel))};
    case SpeechEngine::Piper: {
        auto options = optionsOf(m_list.voices, Naming::ById);
        if (!m_hasCatalogue)
            options.append(pickerOption(moreVoices, tr("List all of Piper's voices…")));
        const auto help = m_hasCatalogue ? tr("%1 voices are listed.").arg(options.size())
                                         : tr("Each speaks one language.");
        return {rowOf(settings::piperVoice, voice, help, options),
                rowOf(settings::piperSpeaker, tr("Speaker"), tr("Its number, in a voice that has several."))};
    }
    case SpeechEngine::Elevenlabs:
        if (!hasKey())
            return {address};
        return {rowOf(settings::elevenLabsVoice, voice, tr("Among those of your account."),
                      QVariantList{pickerOption({}, tr("The account's first"))} +
                          optionsOf(m_list.voices, Naming::ByLabel)),
                rowOf(settings::elevenLabsModel, tr("Model"), tr("A Flash model starts soonest."),
                      optionsOf(m_list.models, Naming::ByLabel)),
                address};
    case SpeechEngine::Indextts:
        return {rowOf(settings::indexCheckpoint, tr("Checkpoint"),
                      tr("2.5 speaks five languages, and 2 speaks English and Chinese."),
                      optionsOf(m_list.models, Naming::ById)),
                rowOf(settings::indexVoice, tr("Voice profile"), tr("The recording that it imitates."),
                      QVariantList{pickerOption({}, tr("None"))} + optionsOf(m_list.voices, Naming::ById)),
                rowOf(settings::indexLanguage, tr("Language"), tr("For checkpoint 2.5."),
                      {pickerOption(u"en"_s, tr("English")), pickerOption(u"zh"_s, tr("Chinese")),
                       pickerOption(u"ja"_s, tr("Japanese")), pickerOption(u"es"_s, tr("Spanish")),
                       pickerOption(u"ar"_s, tr("Arabic"))})};
    }
    return {};
}

RowModel::Row EngineForm::rowOf(const settings::AnySetting& setting, const QString& label,
                                const QString& help, QVariantList options) const {
    const QString key = setting.key();
    const auto stored = std::ranges::find(m_settings.all(), key, &protocol::SettingInfo::key);
    const auto info = stored == m_settings.all().end() ? setting.describe(setting.defaultValue()) : *stored;
    return {key,
            options.isEmpty() ? json::nameOf(info.type) : u"choice"_s,
            label,
            help,
            info.placeholder,
            info.value.toVariant().toString(),
            options,
            m_errors.value(key)};
}

} // namespace cere::ui
