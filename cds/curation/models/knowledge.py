from django.db import models


class TrainedModel(models.Model):
    """A retrained head of the Ely classifier. It has no weights until its job ends."""

    started_by = models.CharField(max_length=150)
    started_at = models.DateTimeField(auto_now_add=True)
    head = models.BinaryField(null=True)
    trained_on = models.PositiveIntegerField(default=0)
    comparison = models.JSONField(null=True)  # a `classifier.ely.retraining.Comparison`
    compared_with = models.PositiveBigIntegerField(null=True)  # a model's number; null is the shipped one
    replaced = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")
    accepted_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        permissions = [("retrain", "Can retrain the classifier, and choose the live model")]

    def __str__(self) -> str:
        return f"Model {self.pk}"


class Edition(models.Model):
    """One row, absent until staff first edit something. Every process watches its stamp."""

    stamp = models.UUIDField()  # random, since a counter could repeat after a restore
    live_model = models.ForeignKey(TrainedModel, null=True, on_delete=models.PROTECT, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.stamp)


class LocalTerm(models.Model):
    term = models.CharField(max_length=80)
    key = models.CharField(max_length=400, unique=True)  # as the concept finder matches it
    concept_id = models.CharField(max_length=12)
    concept_name = models.TextField()

    class Meta:
        default_permissions = ()
        permissions = [("edit_searching", "Can edit local terms and search templates")]

    def __str__(self) -> str:
        return self.term


class TemplateEdit(models.Model):
    code = models.CharField(max_length=12, primary_key=True)
    changed = models.JSONField()  # only the fields that differ, so that an upgrade can improve the others

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code


class WarningEdit(models.Model):
    """An addition to the shipped drug warnings, or an edit or removal of one of them."""

    key = models.CharField(max_length=300, unique=True)  # that of a shipped warning, or a new one
    warning = models.JSONField(null=True)  # an `evidence.policy.DrugWarning`; null removes the shipped one
    edited_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()
        permissions = [("edit_warnings", "Can edit the drug warnings")]

    def __str__(self) -> str:
        return self.key
