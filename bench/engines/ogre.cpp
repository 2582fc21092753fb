// The fountain of particles.cpp in OGRE's ParticleFX. Takes the number of particles, and prints the
// mean seconds of an update, then the number alive. It needs a display.
#include <Ogre.h>

#include <chrono>
#include <cstdio>
#include <string>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int size = std::stoi(argv[1]);

  Ogre::LogManager logs;
  logs.createLog("", true, false, true);
  Ogre::Root root("", "", "");
  root.loadPlugin(OGRE_PLUGINS "/RenderSystem_GL");
  root.loadPlugin(OGRE_PLUGINS "/Plugin_ParticleFX");
  root.setRenderSystem(root.getAvailableRenderers().front());
  root.initialise(false);
  root.createRenderWindow("fountain", 64, 64, false);

  Ogre::SceneManager* scene = root.createSceneManager();
  Ogre::ParticleSystem* fountain = scene->createParticleSystem(size + size / 10);
  scene->getRootSceneNode()->attachObject(fountain);
  // Fixed bounds spare it a pass over the particles.
  fountain->setBounds({-20, -20, -20, 20, 20, 20});
  fountain->setBoundsAutoUpdated(false);
  fountain->setDefaultDimensions(1, 1);

  Ogre::ParticleEmitter* emitter = fountain->addEmitter("Point");
  emitter->setEmissionRate(static_cast<float>(size));
  emitter->setTimeToLive(0.5F, 1.5F);
  emitter->setDirection(Ogre::Vector3::UNIT_Y);
  emitter->setAngle(Ogre::Radian(0.6F));
  emitter->setParticleVelocity(4, 8);
  fountain->addAffector("LinearForce")->setParameter("force_vector", "0 -9.81 0");
  fountain->addAffector("Scaler")->setParameter("rate", "-0.6");
  // The cheapest of its ways to fade.
  fountain->addAffector("ColourFader")
      ->setParameterList({{"green", "-0.7"}, {"blue", "-1"}, {"alpha", "-1"}});

  for (int frame = 0; frame < 120; ++frame) fountain->_update(1.0F / 60);
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < 60; ++frame) fountain->_update(1.0F / 60);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  std::printf("%g %zu\n", spent.count() / 60, fountain->getNumParticles());
}
