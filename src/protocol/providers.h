#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

enum class ProviderKind {
    Agent, ///< A program with its own tools and history. It needs a trusted project.
    Model, ///< A server that Cere talks to.
    Api,   ///< A server that takes a key and may bill for each request. It is never chosen for the user.
};
BOOST_DESCRIBE_ENUM(ProviderKind, Agent, Model, Api)

enum class Readiness {
    Unchecked,
    Ready,
    Missing,
    Outdated,
    SignedOut,
    Unreachable,
    NoModels,
    Broken,
    NotSetUp
};
BOOST_DESCRIBE_ENUM(Readiness, Unchecked, Ready, Missing, Outdated, SignedOut, Unreachable, NoModels, Broken,
                    NotSetUp)

/// Where an API's key comes from.
enum class KeySource { Unneeded, Missing, Saved, Environment };
BOOST_DESCRIBE_ENUM(KeySource, Unneeded, Missing, Saved, Environment)

struct ModelInfo {
    QString id;
    QString label;
    QList<QString> efforts;
    bool cloud = false;        ///< A local server passes this model's conversations on to a remote one.
    std::optional<bool> tools; ///< Whether it can call tools, where the catalog says. So with `images`.
    std::optional<bool> images;
};
BOOST_DESCRIBE_STRUCT(ModelInfo, (), (id, label, efforts, cloud, tools, images))

/// What a provider can do beyond a streamed conversation.
struct Capabilities {
    bool images = false;    ///< Some model of it takes images.
    bool temporary = false; ///< It can keep a conversation off the disk.
    bool readOnly = false;  ///< It has tools of its own, and can be held to reading.
    bool fork = false;      ///< It can fork its own history.
    bool history = false;   ///< Its past conversations can be listed and imported.
};
BOOST_DESCRIBE_STRUCT(Capabilities, (), (images, temporary, readOnly, fork, history))

/// What a check of a provider found.
struct ProviderStatus {
    Readiness readiness = Readiness::Unchecked;
    QString problem;  ///< Unless it is ready: the cause and the way out.
    QString location; ///< A program's path or a server's address.
    QString version;
    QString account; ///< Who is billed.
    QList<ModelInfo> models;
    QString defaultModel;
    KeySource key = KeySource::Unneeded;
};
BOOST_DESCRIBE_STRUCT(ProviderStatus, (),
                      (readiness, problem, location, version, account, models, defaultModel, key))

struct ProviderInfo {
    QString id;
    QString name;
    ProviderKind kind = ProviderKind::Agent;
    bool checking = false;
    ProviderStatus status;
    Capabilities capabilities;
};
BOOST_DESCRIBE_STRUCT(ProviderInfo, (), (id, name, kind, checking, status, capabilities))

struct CheckParams {
    std::optional<QString> provider; ///< All of them by default.
};
BOOST_DESCRIBE_STRUCT(CheckParams, (), (provider))

inline constexpr rpc::Method<CheckParams, QList<ProviderInfo>> checkProviders{
    "provider.check",
    "Looks for providers and reads their version, sign-in state and models. No model is called."};

inline constexpr rpc::Event<ProviderInfo> providerChanged{"provider.changed",
                                                          "A provider was added, or a check began or ended."};
inline constexpr rpc::Event<CheckParams> providerRemoved{"provider.removed",
                                                         "The user took an agent off the list."};

} // namespace cere::protocol
